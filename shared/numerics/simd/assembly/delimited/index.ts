/**
 * Delimited text. One pass marks where each cell ends, and then one loop for each wanted column converts its cells,
 * sixteen digits at a time. A cell that is not plain is left to the caller. Arguments are byte addresses.
 */

export { readLabels, readNumbers, readShortNumbers, readTimes } from "./columns";
export { listRows, markCells } from "./marks";
export { AFFIXES, DOUBLES, FIRST_MARKS, INTEGERS, LAST_MARKS, LINE_FEEDS, LISTED, prepareTables, TEXT } from "./memory";
export { longNumeral } from "./numerals";
