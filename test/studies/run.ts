/** Runs a study to its end, and gives the first page of its results. */
export async function study(ebb, options) {
  const { id } = await ebb.waitForJob(await ebb.startStudy(options));
  return { id, ...(await ebb.jobResults({ id })) };
}
