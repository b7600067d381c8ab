/** Places in the memory that a script's thread shares with the thread that watches it. */
export const FLAG = { isComputing: 0, isAnswered: 1 };
