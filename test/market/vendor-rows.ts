/** The known book's states as vendors' rows and messages. */
import { states } from "./known-book.ts";
import { lines } from "./support.ts";

export const table = (header, rowsOf) => lines(...(header ? [header] : []), ...states.flatMap(rowsOf));
export const capture = (messagesOf) =>
  lines(
    ...states
      .flatMap(messagesOf)
      .filter(Boolean)
      .map((message) => JSON.stringify(message)),
  );

export const changed = ({ changes }, isBid) =>
  changes.filter((change) => change.isBid === isBid).map(({ price, size }) => [price, size]);
export const lastTrade = ({ k }) => states.findLast((state) => state.k <= k && (state.trade || state.k === 0));

/** Of the best ten levels. Those that only fall out of them are not deleted. */
export function inScope({ k, ...state }, side) {
  const before = new Map(states[k - 1]?.[side].slice(0, 10));
  const gone = [...before.keys()].filter((price) => !state[side].some(([other]) => other === price));
  const fresh = state[side].slice(0, 10).filter(([price, size]) => before.get(price) !== size);
  return [...gone.map((price) => [price, 0]), ...fresh];
}

export function coinbaseLevels({ k, iso: time, bids, asks, changes }) {
  if (k === 0) return { type: "snapshot", product_id: "Z", bids, asks };
  return {
    type: "l2update",
    product_id: "Z",
    time,
    changes: changes.map(({ isBid, price, size }) => [isBid ? "buy" : "sell", price, size]),
  };
}

export function bybitLevels(state, depth) {
  const { k, ms, bids, asks } = state;
  const [b, a] = depth === 1 ? [[bids[0]], [asks[0]]] : [changed(state, true), changed(state, false)];
  const type = k === 0 || depth === 1 ? "snapshot" : "delta";
  return { topic: `orderbook.${depth}.Z`, type, ts: ms, data: { s: "Z", b, a, u: 1000 * depth + k } };
}

/** The sides whose best level has changed, as their price and size. */
export const newBest = ({ k, bids, asks }) =>
  [bids, asks].flatMap(([level], side) =>
    String(level) === String(states[k - 1]?.[side ? "asks" : "bids"][0]) ? [] : { isBid: side === 0, level },
  );

/** Each level is one order. */
export const orderId = ({ k }, { isBid, price }) =>
  `${isBid}${price}-${states.findLast((state) => state.k <= k && state.changes.some((change) => change.price === price && !change.before)).k}`;

export const coinbaseBook = (s, sequence) => {
  const of = (isBid) => s[isBid ? "bids" : "asks"].map(([price, size]) => [price, size, orderId(s, { isBid, price })]);
  return { sequence, bids: of(true), asks: of(false) };
};

function coinbaseMessages(s) {
  return s.changes.flatMap((change, j) => {
    const { isBid, price, size, before } = change;
    const own = { order_id: orderId(s, change), side: isBid ? "buy" : "sell", price };
    if (!before) return ["received", "open"].map((type) => ({ type, ...own, remaining_size: size }));
    if (size) return { type: "change", ...own, old_size: before, new_size: size };
    if (!s.trade || j > 0) return { type: "done", ...own, reason: "canceled" };
    const taker = { order_id: `taker-${s.k}`, side: isBid ? "sell" : "buy" };
    return [
      { type: "received", ...taker },
      { type: "match", side: own.side, price, size: before, maker_order_id: own.order_id },
      ...[own, taker].map((order) => ({ type: "done", ...order, reason: "filled" })),
    ];
  });
}

/** The full channel's messages after the opening book, numbered from 1. */
export const coinbaseFull = states
  .slice(1)
  .flatMap((s) => coinbaseMessages(s).map((message) => ({ ...message, k: s.k, product_id: "Z", time: s.iso })))
  .map((message, at) => ({ ...message, sequence: at + 1 }));

export const gemini = ({ k, ms, trade }, changes) => ({
  type: "update",
  socket_sequence: k,
  timestampms: k ? ms : undefined,
  events: [
    ...(trade
      ? [{ type: "trade", price: trade.price, amount: trade.size, makerSide: trade.isBuy ? "ask" : "bid" }]
      : []),
    ...changes.map(({ isBid, ...change }) => ({ type: "change", side: isBid ? "bid" : "ask", ...change })),
  ],
});

export const algoseek = table("Date,Timestamp,EventType,Ticker,Price,Quantity,Exchange,Conditions", (s) =>
  [
    ...(s.trade ? [[s.k % 2 ? "TRADE" : "TRADE NB", "Z", s.trade.price, s.trade.size, "FINRA"]] : []),
    ["QUOTE BID", "Z", 49, 100, "ARCA"],
    ["QUOTE ASK", "Z", s.k === 9 ? 49.02 : 49.01, 100, "ARCA"],
    ...newBest(s).map(({ isBid, level }) => [
      `QUOTE ${isBid ? "BID" : "ASK"} NB`,
      "Z",
      level,
      s.k % 2 ? "ARCA" : "NYSE",
    ]),
  ].map((cells) => [20250318, s.iso.slice(11, -1), cells, "00000001"].join()),
);

export const inHalves = (levels) =>
  levels.slice(0, 4).flatMap(([price, size]) => [40, size - 40].map((part) => [price, part]));
export const quoteOf = ({ bid, bidSize, ask, askSize }) => ({ bid, bidSize, ask, askSize });

export const fixLine = ({ k, iso }, type, fields, mark = "\x01") =>
  [
    "8=FIX.4.4",
    "9=99",
    `35=${type}`,
    "49=V",
    `34=${k}`,
    `52=${iso.replace(/-|Z/g, "").replace("T", "-")}`,
    fields,
    "10=000",
    "",
  ]
    .flat(4)
    .join(mark);
export const fixBook = (s, depth) => [
  "55=Z",
  `268=${2 * depth}`,
  [s.bids, s.asks].map((side, type) =>
    side.slice(0, depth).map(([price, size]) => [`269=${type}`, `270=${price}`, `271=${size}`]),
  ),
];
export const fixChanges = ({ trade, changes }) => [
  `268=${changes.length + Boolean(trade)}`,
  trade ? ["279=0", "269=2", "55=Z", `270=${trade.price}`, `271=${trade.size}`] : [],
  changes.map(({ isBid, price, size, before }, j) => [
    `279=${size ? Math.sign(before) : 2}`,
    `269=${Number(!isBid)}`,
    j > 0 ? [] : "55=Z",
    `270=${price}`,
    size ? `271=${size}` : [],
  ]),
];
