export function chartsOf(_operationId: string): Record<string, (answer: object) => Promise<string>> {
  return {};
}
