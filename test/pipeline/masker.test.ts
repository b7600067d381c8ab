import fc from "fast-check";
import { expect, test } from "vitest";
import { Masker, maskOnce } from "../../main/pipeline/secrets/masker";
import { newToken } from "../../main/store/tokens";

function maskerOf(...secrets: string[]) {
  const masker = new Masker();
  for (const secret of secrets) masker.remember(secret);
  return masker;
}

test("a stored secret is never crowded out, and a long one is masked when a reply cuts it short", () => {
  const masker = new Masker();
  masker.keep(["sk-0123456789abcdefghijklmnop"]);
  for (let count = 0; count < 201; count++) masker.remember(`password-${count}`);
  expect(masker.mask('key "sk-0123456789abcdefgh…" and sk-0123')).toBe('key "••••••…" and sk-0123');
});

test("masks any token, at any depth", () => {
  expect(new Masker().maskAll({ a: [{ b: `Bearer ${newToken()}.` }], n: 1 })).toEqual({
    a: [{ b: "Bearer ••••••." }],
    n: 1,
  });
});

test("masks a password however it is encoded", () => {
  const password = fc.string({ unit: fc.constantFrom(..."aZ9 &<>\"'\\/+%#?$.*([é港🚢"), minLength: 8 });
  fc.assert(
    fc.property(password, (secret) => {
      const inForm = new URLSearchParams({ p: secret }).toString().slice(2);
      for (const spelling of [secret, inForm, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]) {
        expect(maskerOf(secret).mask(`=${spelling}=`)).toBe("=••••••=");
      }
    }),
    { seed: 1 },
  );
});

test("masks a short password only where it stands alone", () => {
  expect(maskerOf("1234").mask("PIN 1234, order 512345, /?pin=1234&a=1")).toBe(
    "PIN ••••••, order 512345, /?pin=••••••&a=1",
  );
  expect(maskerOf("a").mask("a cat at /login?pw=a&b=ab")).toBe("a cat at /login?pw=••••••&b=ab");
  expect(maskerOf("", " ").mask("a b")).toBe("a b");
});

test("masks the whole of a password that starts with another", () => {
  expect(maskerOf("hunter-two", "hunter-two-extra").mask("hunter-two-extra")).toBe("••••••");
});

test("masks a secret of several lines as a snapshot shows it in a field", () => {
  const shown = maskOnce('textbox = "first half\\nsecond half"', ["first half\r\n\r\n  second half\r\n"]);
  expect(shown).not.toContain("half");
});

test.each([
  ["half decoded, as in a tab's title", "Grüße2024!", "Grüße2024%21"],
  ["sent by a page in a legacy encoding", "Grüße2024!", "Gr%FC%DFe2024%21"],
  ["in capitals", "Grüße2024!", "GRÜSSE2024!"],
  ["decomposed", "Grüße2024!", "Gru\u0308ße2024!"],
  ["in numbered entities", "it's <Grüße>", "it&#x27;s&nbsp;&lt;Gr&#252;ße&#62;"],
  ["in a script", "Grüße/2024", "Gr\\u00fc\\u00dfe\\/2024"],
  ["in an address within an address", "a b&c=d/é", "a%2Bb%2526c%253Dd%252F%25c3%25a9"],
  ["in groups", "4242424242424242", "4242 4242 4242 4242"],
  ["without its groups", "3782-822463-10005", "378282246310005"],
  ["as a short word after an escape", "s3 cr", "s3%20cr"],
])("masks a secret %s", (_how, secret, spelling) => {
  expect(maskerOf(secret).mask(`%20${spelling}%20&amp;`)).toBe("%20••••••%20&amp;");
});

test("masks the start of a secret where a text was cut, and leaves a plain word's other cases", () => {
  expect(maskerOf("hunter-two-extra").mask('"Sent hunter-t…", hunter-t')).toBe('"Sent ••••••…", hunter-t');
  expect(maskerOf("password").mask("Password or PASSWORD: password")).toBe("Password or PASSWORD: ••••••");
});

test("masks a page's data whatever its keys, and leaves our own words", () => {
  const data = {
    status: "failed",
    role: "x-1234",
    result: { type: "failed", failed: 1234 },
    rows: [{ kind: "failed" }],
  };
  expect(maskerOf("failed", "1234").maskAll(data)).toEqual({
    status: "failed",
    role: "x-••••••",
    result: { type: "••••••", "••••••": "••••••" },
    rows: [{ kind: "••••••" }],
  });
});

test("masks a secret that markup splits, and leaves the tags", () => {
  const html = '<p>Use <b class="a">hunt</b>er<i>2&amp;</i>more</p>';
  expect(maskerOf("hunter2&more").mask(html)).toBe('<p>Use <b class="a">••••••</b>••••••<i>••••••</i>••••••</p>');
});

test.each(["", "a:", "ann:", "anna2:"])("a secret is masked in Base64, after %j", (before) => {
  const masker = new Masker();
  masker.remember("Tr0ub4dor&3 ü");
  const encoded = Buffer.from(`${before}Tr0ub4dor&3 ü`).toString("base64");
  expect(masker.mask(encoded)).toMatch(/^.{0,8}••••••.{0,4}$/);
});
