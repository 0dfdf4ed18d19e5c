import type { Operation } from "../../http/operation.ts";
import { deleteDataset, getDataset, listDatasets } from "./catalogue.ts";
import { estimateStudy, startStudy } from "./studies.ts";
import { completeDataset, createDataset, putDatasetPart } from "./upload.ts";

export const datasetOperations: readonly Operation[] = [
  createDataset,
  putDatasetPart,
  completeDataset,
  listDatasets,
  getDataset,
  deleteDataset,
  startStudy,
  estimateStudy,
];
