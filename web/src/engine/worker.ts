// The entry point of the analysis worker.
import { expose } from "comlink";
import { Service } from "./service";

expose(new Service());
