import { addGame } from "../rules.js";

addGame("pyramid", {});
