/** The start of a file name that Windows takes for a device, whatever its extension. Explorer cannot open or delete one. */
export const DEVICE_NAME = /^(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;
