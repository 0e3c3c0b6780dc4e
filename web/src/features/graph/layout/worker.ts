import { expose } from "comlink";
import { layOut, layOutToFit } from "./layout";

const api = { layOut, layOutToFit };
export type LayoutApi = typeof api;

expose(api);
