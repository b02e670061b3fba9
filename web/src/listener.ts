import type { Stop } from "./types.js";

/**
 * Runs a call that reports to a listener. An exception must not unwind through the module, so one
 * from `stop` cancels the call and is thrown afterwards, and warnings wait until then too.
 */
export function listen<T>(
  callbacks: { stop?: Stop; onWarning?: (message: string) => void },
  call: (listener: object) => T,
): T {
  const [thrown, warnings]: [unknown[], string[]] = [[], []];
  const listener = {
    shouldStop(done: string): boolean {
      try {
        return callbacks.stop?.(BigInt(done)) ?? false;
      } catch (error) {
        thrown.push(error);
        return true;
      }
    },
    warn: (message: string): number => warnings.push(message),
  };
  let result: T;
  try {
    result = call(listener);
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  }
  if (thrown.length > 0) throw thrown[0];
  for (const message of warnings) callbacks.onWarning?.(message);
  return result;
}
