// Line icons on a grid of 20.

import { svg } from "../dom.js";

const PATHS = {
  memory: "M10 3l7 3.5-7 3.5-7-3.5zM3 10l7 3.5 7-3.5M3 13.5L10 17l7-3.5",
  people: "M7.5 9a2.75 2.75 0 100-5.5 2.75 2.75 0 000 5.5zM2.5 16.5a5 5 0 0110 0M13 4a2.6 2.6 0 010 4.8M15 12.3a5 5 0 012.5 4.2",
  conversations: "M3 4h14v10H9l-4 3v-3H3z",
  privacy: "M10 2.5l6 2V10c0 3.5-2.5 6-6 7.5C6.5 16 4 13.5 4 10V4.5z",
  inspect: "M9 14.5a5.5 5.5 0 100-11 5.5 5.5 0 000 11zM13 13l4 4",
  playground: "M6 3.5v13L16.5 10z",
  review: "M10 17a7 7 0 100-14 7 7 0 000 14zM7 10.2l2.2 2.2L13 8",
  jobs: "M10 17a7 7 0 100-14 7 7 0 000 14zM10 6v4l2.5 2",
  audit: "M4.5 3h11v14h-11zM7.5 7h5M7.5 10h5M7.5 13h3",
  policy: "M3 6h7M14 6h3M12 4v4M3 14h3M10 14h7M8 12v4",
  keys: "M6.5 17a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM9 11l7.5-7.5M14 6l2.5 2.5",
  tenants: "M4 17V4h8v13M12 8h4v9M2.5 17h15M7 7.5h2M7 10.5h2M7 13.5h2",
  shop: "M4 7h12l-.8 10H4.8zM7.3 9V5.7a2.7 2.7 0 015.4 0V9",
  light: "M10 13a3 3 0 100-6 3 3 0 000 6zM10 2.5V4M10 16v1.5M2.5 10H4M16 10h1.5M4.7 4.7l1 1M14.3 14.3l1 1M4.7 15.3l1-1M14.3 5.7l1-1",
  dark: "M16.5 11.5a6.8 6.8 0 11-8-8 5.7 5.7 0 008 8z",
  leave: "M8 3.5H4v13h4M13 6.5l3.5 3.5-3.5 3.5M16.5 10H8",
};

export const icon = (name) => svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
