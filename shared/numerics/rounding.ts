/** The nearest number with so many significant decimal digits. */
export const significant = (value: number, digits: number): number => Number(value.toPrecision(digits));
