/**
 * The factor L of A = L Lᵀ, and A⁻¹ from it, each written over its argument. The matrix is `n` by `n` and row-major,
 * and lies at the start of the memory, with room for 3n + 32 doubles after it.
 */
import { addProduct } from "./products";

/** out ← Σₖ mₖ · rowₖ, for eight entries from `offset`. Each term is a multiple and the address of its row. */
function combineEight(terms: usize, end: usize, offset: usize, out: usize): void {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let term = terms; term < end; term += 16) {
    const multiple = v128.load64_splat(term);
    const at = load<usize>(term, 8) + offset;
    s0 = addProduct(s0, multiple, v128.load(at));
    s1 = addProduct(s1, multiple, v128.load(at, 16));
    s2 = addProduct(s2, multiple, v128.load(at, 32));
    s3 = addProduct(s3, multiple, v128.load(at, 48));
  }
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
}

/** Adds a term at `end`, unless its multiple is 0, and gives the new end. */
function withTerm(end: usize, multiple: f64, row: usize): usize {
  store<f64>(end, multiple);
  store<usize>(end, row, 8);
  return end + 16 * usize(multiple !== 0);
}

/**
 * Lᵢⱼ = (Aᵢⱼ − Σₖ Lᵢₖ Lⱼₖ) / Lⱼⱼ, a column at a time, from A's lower triangle. A column that keeps no more than
 * `tolerance` of its square is set to 0, or with `stops` ends the work. Says whether there was none.
 */
export function factorise(n: usize, tolerance: f64, stops: bool): bool {
  const width = 8 * n;
  const sums = width * n + 64;
  const terms = sums + 64;
  // For each eight rows, the first column that is not 0 in all. Zeros before it stay zeros, so a band is cheap.
  const firsts = terms + 16 * n + 16;
  memory.fill(firsts, 0xff, n + 8);
  for (let i: usize = 0; i < n; i++) {
    let first: usize = 0;
    while (first < i && load<f64>(i * width + 8 * first) === 0) first++;
    store<u32>(firsts + 4 * (i >> 3), min(load<u32>(firsts + 4 * (i >> 3)), u32(first)));
  }
  let isDefinite = true;
  // Meanwhile each column of L is kept as a row of the upper triangle too, where its entries lie side by side.
  for (let j: usize = 0; j < n; j++) {
    const row = j * width;
    let end = terms;
    let left = load<f64>(row + 8 * j);
    for (let k: usize = load<u32>(firsts + 4 * (j >> 3)); k < j; k++) {
      const entry = load<f64>(row + 8 * k);
      left -= entry * entry;
      end = withTerm(end, entry, k * width);
    }
    const isKept = left > tolerance * load<f64>(row + 8 * j) && left < f64.POSITIVE_INFINITY;
    if (!isKept && stops) return false;
    isDefinite = isDefinite && isKept;
    const pivot = isKept ? sqrt(left) : 0;
    store<f64>(row + 8 * j, pivot);
    memory.fill(row + 8 * j + 8, 0, width - 8 * j - 8);
    for (let from = (j + 1) & ~7; from < n; from += 8) {
      if (load<u32>(firsts + (from >> 1)) > u32(j)) continue;
      combineEight(terms, end, 8 * from, sums);
      for (let i = max(from, j + 1); i < min(from + 8, n); i++) {
        const entry = isKept ? (load<f64>(i * width + 8 * j) - load<f64>(sums + 8 * (i - from))) / pivot : 0;
        store<f64>(i * width + 8 * j, entry);
        store<f64>(row + 8 * i, entry);
      }
    }
  }
  for (let j: usize = 0; j < n; j++) memory.fill(j * width + 8 * j + 8, 0, width - 8 * j - 8);
  return isDefinite;
}

/** From its last row up, by Takahashi's recurrence Lᵀ A⁻¹ = L⁻¹. A zero in the factor costs nothing. */
export function invertFactor(n: usize): void {
  const width = 8 * n;
  const sums = width * n + 64;
  const terms = sums + width + 64;
  for (let j = n; j-- > 0; ) {
    const row = j * width;
    const pivot = load<f64>(row + 8 * j);
    let end = terms;
    for (let k = j + 1; k < n; k++) end = withTerm(end, -load<f64>(k * width + 8 * j) / pivot, k * width);
    for (let from = j + 1; from < n; from += 8) combineEight(terms, end, 8 * from, sums + 8 * from);
    let diagonal = 1 / pivot;
    for (let k = j + 1; k < n; k++) {
      const entry = load<f64>(sums + 8 * k);
      diagonal -= load<f64>(k * width + 8 * j) * entry;
      store<f64>(k * width + 8 * j, entry);
      store<f64>(row + 8 * k, entry);
    }
    store<f64>(row + 8 * j, diagonal / pivot);
  }
}
