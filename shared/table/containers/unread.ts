/** Files that are known by their first bytes only to be refused by name, with the way to one that is read. */
import { Buffer } from "node:buffer";
import { InputError } from "../../errors.ts";
import type { Container } from "../source.ts";

const UNPACK = "Unpack it, and send the file itself: plain, or as gzip, zstd or zip";
const CONVERT = "Save it as CSV or Parquet";
const DECODE = "Decode one symbol's messages to CSV, or to LOBSTER's two files";

/** Each signature is matched against the bytes as Latin-1. */
const kinds: readonly (readonly [name: string, signature: RegExp, remedy: string])[] = [
  ["a 7z archive", /^7z\xbc\xaf/, UNPACK],
  ["compressed with xz", /^\xfd7zXZ/, UNPACK],
  ["compressed with bzip2", /^BZh[1-9]1AY&SY/, UNPACK],
  ["compressed with LZ4", /^\cD"M\cX/, UNPACK],
  ["compressed with LZMA, as Dukascopy's bi5 files are", /^]\0\0/, CONVERT],
  ["a RAR archive", /^Rar!\cZ/, UNPACK],
  ["a tar archive", /^.{257}ustar(\0| {2}\0)/s, UNPACK],
  ["Nasdaq's ITCH", /^\0(\fS|\cET)/, DECODE],
  ["a packet capture (pcap)", /^(\xd4\xc3\xb2\xa1|\xa1\xb2\xc3\xd4|M<\xb2\xa1|\xa1\xb2<M|\n\r\r\n.{4}M<\+)/s, DECODE],
  ["Arrow or Feather", /^(ARROW1\0|FEA1\0|\xff{4})/, CONVERT],
  ["HDF5", /^\x89HDF/, CONVERT],
  ["Avro", /^Obj\cA/, CONVERT],
  ["ORC", /^ORC[^ -~\t]/, CONVERT],
  ["an SQLite database", /^SQLite format 3\0/, CONVERT],
  ["a Python pickle", /^\x80[\cB-\cE]/, CONVERT],
  ["a NumPy array", /^\x93NUMPY/, CONVERT],
  ["R's own data (rds or rda)", /^(RDX\d\n)?X\n\0\0\0/, CONVERT],
  ["a Stata data set", /^<stata_dta>/, CONVERT],
  ["a SAS data set", /^\0{12}\xc2\xea\x81`/, CONVERT],
  ["a MATLAB file", /^MATLAB \d\.\d MAT-file/, CONVERT],
  ["encrypted Parquet", /^PARE\W/, "Save it without encryption"],
  ["an old Excel workbook (xls), or one with a password", /^\xd0\xcf\cQ\xe0/, "Save the sheet as xlsx or CSV"],
  ["an OpenDocument workbook", /^PK.{28}mimetype/s, "Save the sheet as xlsx or CSV"],
  ["a PDF", /^%PDF-/, CONVERT],
  ["a web page or XML", /^\s*<(!doctype|html|\?xml)/i, "If it was downloaded, the download may have failed"],
  ["text in UTF-32", /^(\xff\xfe\0\0|\0\0\xfe\xff)/, "Save it in UTF-8"],
  ["text in UTF-16", /^(\xff\xfe|\xfe\xff|([ -~]\0){4}|(\0[ -~]){4})/, "Save it as CSV in UTF-8"],
];

export const opensWith =
  (signature: RegExp) =>
  (head: Uint8Array): boolean =>
    signature.test(Buffer.from(head.subarray(0, 300)).toString("latin1"));

export const unread: readonly Container[] = kinds.map(([name, signature, remedy]) => ({
  name,
  recognises: opensWith(signature),
  open: ({ name: file }) =>
    Promise.reject(new InputError(`The file ${file} is ${name}, which is not read. ${remedy}.`, { file })),
}));
