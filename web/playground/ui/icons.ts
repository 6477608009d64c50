// Line drawings on a grid of 20 by 20.

const CIRCLE = "M10 2.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15";

const PATHS = {
  close: "M5 5l10 10M15 5 5 15",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  examples: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z",
  expand: "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
  folder: "M2.5 4.5h5l2 2.5h8v9h-15z",
  help: `${CIRCLE}M7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.5M10 14v.1`,
  inspect: "M3.5 3.5 8.5 17l2.3-6.2L17 8.5z",
  keys: "M2 5h16v10H2zM5.5 8.5h.1M8.5 8.5h.1M11.5 8.5h.1M14.5 8.5h.1M7 12h6",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  more: "M4.5 9.5v1h1v-1zM9.5 9.5v1h1v-1zM14.5 9.5v1h1v-1z",
  pause: "M7 4.5v11M13 4.5v11",
  play: "M6 4v12l10-6z",
  plus: "M10 4v12M4 10h12",
  projects: "M10 3l7.5 4L10 11 2.5 7zM2.5 10.5l7.5 4 7.5-4M2.5 14l7.5 4 7.5-4",
  restart: "M4.2 7.5A6.3 6.3 0 1 1 3.8 11M3.5 3.5v4.2h4.2",
  rewind: "M9.5 5v10L3 10zM17 5v10l-6.5-5z",
  shrink: "M16.5 8.5h-5v-5M11.5 8.5 17 3M3.5 11.5h5v5M8.5 11.5 3 17",
  theme: "M16.5 12A7 7 0 0 1 8 3.5 7 7 0 1 0 16.5 12z",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const [svg, path] = [svgElement("svg"), svgElement("path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

const svgElement = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
