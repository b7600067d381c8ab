import { expect, test } from "vitest";
import { NO_LIMITS } from "../../main/contract/sites";
import { parseAddress, refusalOf } from "../../main/engine/urls";

test.each([
  [" Shop.example/a b ", "https://shop.example/a%20b"],
  ["localhost:3000/x", "http://localhost:3000/x"],
  ["shop.example:8443", "https://shop.example:8443/"],
  ["about:blank", "about:blank"],
])("%j is read as %s", (typed, url) => expect(parseAddress(typed)).toBe(url));

test.each([
  "localhost",
  "app.localhost",
  "LOCALHOST.",
  "127.0.0.1",
  "127.1",
  "0x7f000001",
  "0.0.0.0",
  "[::1]",
  "[::ffff:127.0.0.1]",
])("our own port is refused when this machine is spelled %s", (host) => {
  expect(refusalOf(parseAddress(`http://${host}:4517/health`), NO_LIMITS, [4517])).toMatch(/own address/);
  expect(refusalOf(parseAddress(`http://${host}:4518/`), NO_LIMITS, [4517])).toBeUndefined();
});
