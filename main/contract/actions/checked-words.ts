/** Whether a value means that a checkbox is to be ticked. Undefined if it says neither. */
export function stateNamedBy(value: string): boolean | undefined {
  const word = value.trim().toLowerCase();
  if (/^(true|on|yes|checked|1)$/.test(word)) return true;
  return /^(false|off|no|unchecked|0|)$/.test(word) ? false : undefined;
}
