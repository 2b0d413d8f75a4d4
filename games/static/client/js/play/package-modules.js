// The server fills this list in, from the games that packages have added. See config/client.py.

/** As `MODULES` in rulebooks.js. @type {Record<string, string[]>} */
export const PACKAGE_MODULES = {};
