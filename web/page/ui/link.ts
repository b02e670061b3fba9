// Links. `#v1=` is followed by a gzipped pattern file in base64url, and every later release must
// read that. Gzip's checksum tells a link that was cut short or changed.

/** Longer addresses are cut by some chat and mail programs. */
const LONGEST = 8000;

export async function makeLink(text: string): Promise<string> {
  const packing = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  if ((bytes.length * 4) / 3 > LONGEST) {
    throw new Error("this pattern is too large for a link: download it as a file");
  }
  const code = btoa(String.fromCharCode(...bytes));
  return new URL(`#v1=${code.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`, location.href).href;
}

/** The bytes of the file in a fragment, which starts with `#`. */
export function readLink(fragment: string): Uint8Array {
  const [, version, code] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (code === undefined) throw new Error("character 1 after the #: a pattern starts with v1=");
  if (version !== "1") throw new Error(`it has format ${version}, which needs a later release`);
  const stray = /[^\w-]/.exec(code);
  if (stray) {
    const place = fragment.length - code.length + stray.index;
    throw new Error(`character ${place} after the #: \`${stray[0]}\` does not belong in it`);
  }
  if (code.length % 4 === 1 || code.length < 24) {
    throw new Error(`it is cut short, at character ${fragment.length - 1} after the #`);
  }
  const bytes = atob(code.replace(/-/g, "+").replace(/_/g, "/"));
  if (!bytes.startsWith("\x1f\x8b")) throw new Error("character 4 after the #: it is damaged");
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}
