// Where a person was in each page and list. A search may hold private words, so none goes into an address or storage.

export const places = new Map();

addEventListener("signedin", () => places.clear());
