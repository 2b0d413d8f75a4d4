const twoDigits = (number) => String(number).padStart(2, "0");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return counted(Math.floor(hours / 24), "day");
  return `${hours ? `${hours}:${twoDigits(minutes % 60)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** The API's dates have no zone, so they are read and written as UTC and never slip by a day. */
export function dateText(date, parts = { day: "numeric", month: "short" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

export function shifted(date, { days = 0, months = 0 }) {
  const moment = new Date(date);
  moment.setUTCMonth(moment.getUTCMonth() + months, moment.getUTCDate() + days);
  return moment.toISOString().slice(0, 10);
}

export const dealName = (session) => (session.date ? `Daily, ${dateText(session.date)}` : `Deal ${session.number}`);
