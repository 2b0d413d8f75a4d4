// Choices that several screens offer.

import { games } from "../api/catalogue.js";
import { segments } from "../ui/controls.js";

export function gamePicker(chosen, onChoose) {
  return segments(
    "Game",
    games.map((game) => [game, game.name]),
    chosen,
    onChoose,
  );
}

export const hasModes = (game) => game.options.includes("face_up");

export function modePicker(game, faceUp, onChoose) {
  return (
    hasModes(game) &&
    segments(
      "Mode",
      [
        [false, "Classic"],
        [true, "Face up"],
      ],
      faceUp,
      onChoose,
    )
  );
}
