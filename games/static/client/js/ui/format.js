/** @import { Session } from "../screens/shapes.js" */

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return counted(Math.floor(hours / 24), "day");
  return `${hours ? `${hours}:${twoDigits(minutes % 60)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** A wait, in one unit. @param {number} ms */
export function roughly(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  if (minutes < 60) return `${minutes} min`;
  return minutes < 36 * 60 ? `${Math.round(minutes / 60)} h` : counted(Math.round(minutes / (24 * 60)), "day");
}

/** A wait that may be short. @param {number} seconds */
export const waitText = (seconds) => (seconds < 90 ? `${seconds} s` : roughly(seconds * 1000));

/**
 * The API's dates have no zone, so they are read and written as UTC and never slip by a day.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function dateText(date, parts = { day: "numeric", month: "short" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** A time, in this device's zone. @param {string} moment */
export function momentText(moment) {
  const time = new Date(moment);
  const isThisYear = time.getFullYear() === new Date().getFullYear();
  /** @type {Intl.DateTimeFormatOptions} */
  const detail = isThisYear ? { hour: "2-digit", minute: "2-digit" } : { year: "numeric" };
  return time.toLocaleString("en-GB", { day: "numeric", month: "short", ...detail });
}

/**
 * @param {string} date
 * @param {{ days?: number, months?: number }} shift
 */
export function shifted(date, { days = 0, months = 0 }) {
  const moment = new Date(date);
  moment.setUTCMonth(moment.getUTCMonth() + months, moment.getUTCDate() + days);
  return moment.toISOString().slice(0, 10);
}

/** A daily or a contest's round, which New deal must not give up. @param {Session} session */
export const hasOneAttempt = ({ date, contest, practice }) => Boolean(date || contest) && !practice;

/** @param {Pick<Session, "date" | "contest" | "round" | "number" | "practice">} session */
export function dealName({ date, contest, round, number, practice }) {
  if (practice) return "Practice, unranked";
  if (contest) return `Contest, round ${round}`;
  return date ? `Daily, ${dateText(date)}` : `Deal ${number}`;
}
