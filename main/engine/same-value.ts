// Whether what a field holds is what was entered, allowing for a mask's own formatting.

/** What people type between groups of digits, and masks replace with their own. */
const SEPARATORS = /[\s()/.,:_+-]/g;
const THOUSANDS_BY_DOT = /^\d{1,3}(\.\d{3})+(,\d+)?$/;

function spaceless(text: string): string {
  return text.normalize().replace(/[\s​﻿]+/g, "");
}

function amountsIn(text: string): number[] {
  const digits = spaceless(text).replace(/\p{Sc}|%|'/gu, "");
  const english = /^-?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?$/.test(digits) ? [digits.replaceAll(",", "")] : [];
  const european = THOUSANDS_BY_DOT.test(digits) || /^-?\d+,\d+$/.test(digits);
  const readings = [...english, ...(european ? [digits.replaceAll(".", "").replace(",", ".")] : [])];
  // Longer runs of digits are identifiers, and a double cannot hold them.
  return readings.filter((reading) => /\d/.test(reading) && reading.length <= 15).map(Number);
}

export function isSameValue(entered: string, held: string): boolean {
  if (entered === held) return true;
  // A mask shows its empty template.
  if (entered === "") return !/[\p{L}\p{N}]/u.test(held.replace(/^\+\d{1,3}/, ""));
  const [wantedAmounts, heldAmounts] = [amountsIn(entered), amountsIn(held)];
  if (wantedAmounts.length > 0 && heldAmounts.length > 0)
    return wantedAmounts.some((amount) => heldAmounts.includes(amount));
  const [wanted, got] = [spaceless(entered).toLowerCase(), spaceless(held).toLowerCase()];
  if (wanted === got) return true;
  // Only among digits is punctuation mere formatting: an address without its dot is another address.
  const isCode = /^[\d\s()/.,:_+-]+$/.test(entered);
  const bare = (text: string): string => text.replace(isCode ? SEPARATORS : /[_-]/g, "");
  if (!isCode)
    return bare(got) === wanted || (/\d/.test(wanted) && got.length >= wanted.length && bare(got) === bare(wanted));
  const countryCode = /^\+\d{1,3}(?=[\s(-])/.exec(held.trim())?.[0] ?? "";
  return bare(got) === bare(wanted) || bare(got.slice(countryCode.length)) === bare(wanted);
}
