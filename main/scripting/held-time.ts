/** How long a script has been kept waiting for its agent or the person. Waits that overlap count once. */
export class HeldTime {
  #holds = 0;
  #since = 0;
  /** Up to the end of the latest wait, so that a tab which goes on meanwhile still comes to its timeouts. */
  ms = 0;

  /** Returns the function that ends the wait. */
  begin(): () => void {
    if (this.#holds++ === 0) this.#since = Date.now();
    return () => {
      const now = Date.now();
      this.ms += now - this.#since;
      this.#since = now;
      this.#holds--;
    };
  }
}
