// How a busy worker learns that a message is waiting.
//
// A worker hears messages only between tasks. It cannot simply stop every few milliseconds to
// listen: some of the engine's work, such as moving millions of cells from one algorithm to the
// other, starts afresh after a stop, and would never end. Shared memory would do, but needs headers
// that a static host may not send. So each message brings the address of an empty blob, which the
// page revokes when it sends the next, and a worker can try an address without leaving its task.

/** The page's end. */
export class Doorbell {
  #address = "";

  /** Gives the address to send with the message. */
  ring(): string {
    URL.revokeObjectURL(this.#address);
    this.#address = URL.createObjectURL(new Blob());
    return this.#address;
  }
}

let watched = "";

export function watch(address: string): void {
  watched = address;
}

export function hasRung(): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", watched, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
