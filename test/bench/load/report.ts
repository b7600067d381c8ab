export const range = (length: number) => Array.from({ length }, (_, index) => index);

export function report(what: string, value: number, isMet = true) {
  console.log(`${isMet ? "ok    " : "MISSED"}  ${what}: ${Math.round(value * 10) / 10}`);
  if (!isMet) process.exitCode = 1;
}
