/** The notes whose conditions hold. */
export const notesWhere = (cases: readonly (readonly [boolean, string])[]): string[] =>
  cases.filter(([holds]) => holds).map(([, note]) => note);
