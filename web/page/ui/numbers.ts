// Integers of any size, as people read and type them.

import { bits } from "../shared/rects.js";

/** The library's limit on a generation. A much larger power would take long to work out. */
const MOST_BITS = 1100;

export function superscript(number: number | bigint): string {
  return String(number).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

export function exact(number: bigint | number): string {
  return number.toLocaleString("en");
}

/** Exact up to so many digits, and beyond them cut short to a few and a power of ten. */
export function brief(number: bigint, mostDigits = 12): string {
  const digits = String(number);
  if (digits.length <= mostDigits) return exact(number);
  return `${digits.charAt(0)}.${digits.slice(1, 3)}×10${superscript(digits.length - 1)}`;
}

export function plural(count: bigint | number, noun: string): string {
  return `${brief(BigInt(count))} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

/** Reads 1000, 1,000, 1e12, 2.5e6 or 2^40. */
export function parseCount(typed: string): bigint {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)[,_\s](?=\d{3}(?!\d))/g, "");
  const [, base, power] = /^(\d+)\s*(?:\^|\*\*)\s*(\d+)$/.exec(text) ?? [];
  const [, whole, fraction = "", tens = "0"] = /^(\d+)(?:(?:\.(\d+))?e\+?(\d+))?$/.exec(text) ?? [];
  const tooLarge = new Error(`that passes the limit of 2^${MOST_BITS} − 1`);
  const raised = (number: bigint, exponent: number): bigint => {
    if ((bits(number) - 1) * exponent > MOST_BITS) throw tooLarge;
    return number ** BigInt(exponent);
  };
  let count: bigint;
  if (base) {
    count = raised(BigInt(base), Number(power));
  } else if (whole && fraction.length <= Number(tens)) {
    count = BigInt(whole + fraction) * raised(10n, Number(tens) - fraction.length);
  } else {
    throw new Error("write a whole number, such as 1000, 1e12 or 2^40");
  }
  if (bits(count) > MOST_BITS) throw tooLarge;
  return count;
}
