/** What a caller may ask of any fit's report. */
export interface ReportOptions {
  /** The levels of the quantiles to give. */
  readonly quantiles?: readonly number[];
  /** The confidence level of intervals. */
  readonly level?: number;
}

export const DEFAULT_QUANTILES = [0.5, 0.9, 0.99];
export const DEFAULT_LEVEL = 0.95;
