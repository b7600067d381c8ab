import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Stands in the shop's title and on a button, and must reach the dashboard as text. */
export const MARKUP = `<img src=x onerror="document.title='ran'">`;

const escaped = MARKUP.replace("<", "&lt;");

/** A shop whose every path is a page with that title, under a host name that reads well in a sentence. */
export async function startShop() {
  const server = createServer(({ url = "/" }, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html><title>${url === "/markup" ? escaped : url.slice(1)}</title>
      <button id="checkout">Checkout</button> <button id="pay" disabled>Pay</button>
      <button id="markup">${escaped}</button> <label>Receipt <input id="receipt" type="file"></label>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: (page: string) => `http://shop.localhost:${(server.address() as AddressInfo).port}/${page}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export type Shop = Awaited<ReturnType<typeof startShop>>;
