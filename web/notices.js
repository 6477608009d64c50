// The part of a page that holds the notices of all that is compiled or bundled into it. It is made
// from the works' own licence files, and gives each text once.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const APACHE = "/usr/share/common-licenses/Apache-2.0";
const WIDTH = 100;
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const copyrightOf = (debianPackage) => read(`/usr/share/doc/${debianPackage}/copyright`);

function mustMatch(text, pattern, what) {
  const match = text.match(pattern);
  if (!match) throw new Error(`the licence of ${what} no longer matches ${pattern}`);
  return match;
}

/** A field of a paragraph in Debian's machine-readable format, as its lines. */
function field(paragraph, name) {
  const value = paragraph.match(new RegExp(`^${name}:(.*(?:\\n[ \\t].*)*)`, "m"))?.[1] ?? "";
  return value.split("\n").map((line) => line.trim().replace(/^\.$/, ""));
}

/** `licences` gives, for each group of the package's files that is used, the terms that we take. */
function fromDebian(name, debianPackage, licences) {
  const paragraphs = copyrightOf(debianPackage).split(/\n\s*\n/);
  const termsOf = (licence) =>
    licence === "Apache-2.0"
      ? read(APACHE)
      : paragraphs
          .map((paragraph) => field(paragraph, "License"))
          .find((lines) => lines[0] === licence && lines.length > 1)
          ?.slice(1)
          .join("\n");
  return Object.entries(licences).flatMap(([files, names]) =>
    names.split(" and ").map((licence) => {
      const paragraph = paragraphs.find((each) => field(each, "Files").includes(files));
      const terms = termsOf(licence);
      if (!paragraph || !terms) throw new Error(`${debianPackage} has no ${licence} for ${files}`);
      const holders = field(paragraph, "Copyright")
        .filter(Boolean)
        .map((line) => (/^\d/.test(line) ? `Copyright ${line}` : line));
      return { name, holders, terms };
    }),
  );
}

/** A file that names the holders and then gives the terms. One in another form is kept whole. */
function fromText(name, text) {
  const start = Math.max(text.search(/Permission is hereby|Redistribution and use/), 0);
  const holders = text.slice(0, start).match(/Copyright[ \t]+\S.*/g) ?? [];
  return { name, holders, terms: holders.length ? text.slice(start) : text };
}

function libwebp() {
  const [text] = mustMatch(copyrightOf("libwebp-dev"), /Copyright \(C\)[^]*?SUCH DAMAGE\./, "WebP");
  return fromText("libwebp", text);
}

function musl() {
  const text = read("/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT");
  const [, whole, portions] = mustMatch(text, /-\n([^]*?)\n---[^]*?\n(Portions of [^]*)/, "musl");
  return [fromText("musl", whole), { name: "Parts of musl", holders: [], terms: portions }];
}

function compiledWorks() {
  return [
    fromDebian("Lua", "liblua5.4-dev", { "*": "Expat" }),
    fromDebian("stb", "libstb-dev", { "*": "Expat" }),
    fromDebian("cglm", "libcglm-dev", { "*": "Expat" }),
    fromDebian("KISSFFT", "libkissfft-dev", { "*": "BSD-3-clause" }),
    fromDebian("xxHash", "libxxhash-dev", { "*": "BSD-2-clause" }),
    fromDebian("tinygltf", "libtinygltf-dev", { "*": "Expat and BSL-1" }),
    fromDebian("JSON for Modern C++", "nlohmann-json3-dev", {
      "*": "Expat",
      "include/nlohmann/detail/conversions/to_chars.hpp": "Expat",
      "include/nlohmann/detail/output/serializer.hpp": "Expat",
    }),
    fromDebian("meshoptimizer", "libmeshoptimizer-dev", { "*": "Expat" }),
    fromDebian("tinyobjloader", "libtinyobjloader-dev", { "*": "Expat" }),
    // Its parser is made by Bison, whose exception to the GPL asks for nothing.
    fromDebian("glslang", "glslang-dev", {
      "*": "BSD-3-clause",
      "SPIRV/spirv.hpp": "MIT",
      "glslang/MachineIndependent/preprocessor/Pp.cpp": "Apple-MIT-license",
    }),
    fromDebian("SPIRV-Cross", "libspirv-cross-c-shared-dev", {
      "*": "Apache-2.0",
      "spirv.hpp": "Expat",
    }),
    fromDebian("The OpenGL registry, by way of glad", "python3-glad", {
      "glad/files/*.xml": "Apache-2.0",
    }),
    fromDebian("DejaVu fonts", "fonts-dejavu-core", { "*": "bitstream-vera" }),
    libwebp(),
    fromDebian("Draco", "libdraco-dev", { "*": "Apache-2.0" }),
    fromDebian("Bullet", "libbullet-dev", {
      "*": "Zlib",
      "src/BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.cpp":
        "Elsevier-CDROM-License",
    }),
    fromDebian("Emscripten", "emscripten", { "*": "Expat" }),
    musl(),
    {
      name: "libc++, libc++abi, libunwind and compiler-rt",
      holders: ["Part of the LLVM Project, with its exceptions: https://llvm.org/LICENSE.txt"],
      terms: read(APACHE),
    },
  ].flat();
}

function bundledWorks(metafiles) {
  const inputs = metafiles
    .flatMap((metafile) => Object.values(metafile.outputs))
    .flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map((path) => {
    const folder = fileURLToPath(new URL(path, import.meta.url));
    const file = readdirSync(folder).find((name) => /^(licen[cs]e|copying)/i.test(name));
    if (!file) throw new Error(`${path} has no licence file`);
    return fromText(path.split("node_modules/").at(-1), read(join(folder, file)));
  });
}

function reflow(text) {
  const line = new RegExp(`(.{1,${WIDTH}})(?: |$)`, "g");
  const paragraphs = text.trim().split(/\n\s*\n/);
  return paragraphs
    .map((each) => each.trim().replace(/\s+/g, " ").replace(line, "$1\n"))
    .join("\n");
}

/** `metafiles` are esbuild's, for each script in the page, with paths from this folder. */
export function noticesPart(metafiles) {
  const sections = new Map();
  for (const { name, holders, terms } of [...compiledWorks(), ...bundledWorks(metafiles)]) {
    const wording = terms.toLowerCase().replace(/[^a-z]/g, "");
    if (!sections.has(wording)) sections.set(wording, { terms, works: new Map() });
    const { works } = sections.get(wording);
    works.set(name, [...(works.get(name) ?? []), ...holders]);
  }
  const text = [...sections.values()].map(({ terms, works }) => {
    const credits = [...works].map(([name, holders]) => [name, ...holders].join("\n  "));
    return `${"-".repeat(WIDTH)}\n${credits.join("\n")}\n\n${reflow(terms)}\n`;
  });
  // packaging/CMakeLists.txt takes what lies between the first line and the last.
  return `<script type="text/plain" data-part="notices">
Mooncube's player, shader translator and editor contain these works of others. Each group is
followed by its terms.

${text.join("").replace(/<(?=!--|\/?script)/gi, "< ")}</script>
`;
}
