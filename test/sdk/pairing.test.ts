import { expect, test } from "vitest";
import { intoDays } from "../../sdk/pairing.ts";

const days = (files) =>
  intoDays(Object.entries(files).map(([name, role]) => ({ name, role }))).map((day) => day.map(({ name }) => name));

test("a vendor's longer name for a kind of file does not part a day", () => {
  const [book, trades] = ["binance_incremental_book_L2", "binance_trades"];
  const names = [book, trades].flatMap((kind) => ["01-02", "02-01"].map((day) => `${kind}_2020-${day}_BTCUSDT.csv.gz`));
  const roles = Object.fromEntries(names.map((name, at) => [name, at < 2 ? "quotes" : "trades"]));
  expect(days(roles)).toEqual([
    [names[0], names[2]],
    [names[1], names[3]],
  ]);
});

test("files of another date or asset are never joined because their own partners are missing", () => {
  const whole = { "A_0102_quotes.csv": "quotes", "A_0102_trades.csv": "trades" };
  for (const stray of ["B_0103_trades.csv", "BB_0102_trades.csv"])
    expect(days({ ...whole, "B_0102_quotes.csv": "quotes", [stray]: "trades" })).toEqual([
      Object.keys(whole),
      ["B_0102_quotes.csv"],
      [stray],
    ]);
});

test("the only two files that can go together may have any names", () => {
  expect(days({ "b.csv": "orderbook", "a.csv": "messages" })).toEqual([["a.csv", "b.csv"]]);
});
