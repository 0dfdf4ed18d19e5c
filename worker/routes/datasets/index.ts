import type { Operation } from "../../http/operation.ts";
import { deleteDataset, getDataset, listDatasets } from "./catalogue.ts";

export const datasetOperations: readonly Operation[] = [listDatasets, getDataset, deleteDataset];
