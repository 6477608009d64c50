"""What is installed, and that the man page, the completions and the manual agree with --help."""

import re
import shlex
import subprocess

from harness import BINARY, ROOT, TestCase, environment, main

OPTION = r"--[a-z]+"


def read(name):
    return (ROOT / name).read_text()


class HelpTest(TestCase):
    maxDiff = None

    def setUp(self):
        super().setUp()
        text = self.mooncube("--help").stdout
        usage = re.findall(r"^  mooncube (\S+)", text.partition("\nSCENE")[0], re.MULTILINE)
        self.commands = {word for word in usage if word.isalpha()}
        self.questions = {word for word in usage if word.startswith("--")}
        self.users, self.defaults = {}, {}  # by option
        for heading, lines in re.findall(r"Options for (.*):\n((?:  .*\n)+)", text):
            for line in lines.splitlines():
                option = re.search(OPTION, line)[0]
                self.users[option] = set(re.findall(r"\w+", heading)) - {"a", "and"}
                self.defaults[option] = "".join(re.findall(r"\(default (\S+)\)", line))
        self.assertIn("render", self.commands)
        self.assertEqual((self.users["--time"], self.defaults["--time"]), ({"render", "check", "export"}, "0"))

    def test_manual(self):
        page = read("docs/command-line.md")
        commands = re.findall(r"^\| `mooncube ([-a-z]+)", page, re.MULTILINE)
        self.assertEqual(set(commands), self.commands | self.questions)
        rows = re.findall(rf"^\| `(?:-\w, )?({OPTION}).*?` \| (.*?) \|.*\| (.*?) ?\|$", page, re.MULTILINE)
        self.assertEqual({option: set(users.split(", ")) for option, users, _ in rows}, self.users)
        self.assertEqual({option: default for option, _, default in rows}, self.defaults)

    def test_man_page(self):
        page = read("packaging/mooncube.1.in").replace("\\-", "-")
        sections = dict(re.findall(r"^\.SH (.*)\n((?:(?!\.SH).*\n)*)", page, re.MULTILINE))
        commands = re.findall(r"\.TP\n\.BI? (\S+)", sections["COMMANDS"])
        self.assertEqual(set(commands), self.commands | self.questions)
        users, defaults = {}, {}
        for part in sections["OPTIONS"].split(".SS For ")[1:]:
            heading, *entries = part.split(".TP\n")
            for entry in entries:
                option = re.search(OPTION, entry)[0]
                users[option] = set(re.findall(r"\w+", heading)) - {"a", "and"}
                defaults[option] = "".join(re.findall(r"\(default (\S+)\)", entry))
        self.assertEqual((users, defaults), (self.users, self.defaults))

    def test_zsh_and_fish(self):
        zsh, fish = read("packaging/mooncube.zsh"), read("packaging/mooncube.fish")
        options = set(self.users) | self.questions
        self.assertEqual(set(re.findall(OPTION, zsh)), options)
        self.assertEqual({f"--{name}" for name in re.findall(r"^complete .* -l (\w+)", fish, re.MULTILINE)}, options)
        self.assertEqual(set(re.search(r"commands=\((.*)\)", zsh)[1].split()), self.commands)
        self.assertEqual(set(re.search(r"use_subcommand -a '(.*)'", fish)[1].split()), self.commands)

    def completed(self, typed):
        """What bash offers after `mooncube `. It parts words at spaces, ":" and "="."""
        line = f"{BINARY.name} {typed}"
        words = [str(BINARY), *re.findall(r"[:=]|[^:= ]+|(?<= )$", typed or " ")]
        word = "" if words[-1] in ":=" else words[-1]
        script = f"""
            source {shlex.quote(str(ROOT / "packaging/mooncube.bash"))}
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            COMP_LINE={shlex.quote(line)} COMP_POINT={len(line)}
            _mooncube {shlex.join([words[0], word, words[-2]])}
            for offer in "${{COMPREPLY[@]}}"; do echo "$offer"; done"""
        offers = subprocess.check_output(["bash", "-c", script], cwd=self.folder, env=environment(), text=True)
        return set(offers.splitlines())

    def test_bash_offers_each_command_its_own_options(self):
        self.assertEqual(self.completed(""), self.commands)
        for command in self.commands | {"window"}:
            with self.subTest(command):
                wanted = {option for option, users in self.users.items() if command in users}
                self.assertEqual(self.completed(f"{command} --") - self.questions, wanted)

    def test_bash_offers_scenes_and_examples(self):
        for name in ("my scene.lua", "my notes.txt", "my folder/main.lua"):
            self.write(name, "")
        self.assertEqual(self.completed("render my"), {"my scene.lua", "my folder"})
        self.assertEqual(self.completed("--allow my"), {"my folder"})
        self.assertEqual(self.completed("--fps my"), set())
        for typed in ("example:ten_", "check example:ten_", "new x --from ten_", "new x --from=ten_"):
            self.assertEqual(self.completed(typed), {"ten_cubes"})


class InstallTest(TestCase):
    def test_only_what_users_need_is_installed(self):
        subprocess.run(["cmake", "--install", BINARY.parent, "--prefix", self.folder], check=True, capture_output=True)
        files = {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}
        pages = {name for name in files if re.fullmatch(r"share/doc/mooncube/.*\.(md|png|gif|jpg)", name)}
        self.assertIn("share/doc/mooncube/docs/guide.md", pages)
        self.assertEqual(files - pages, {
            "bin/mooncube",
            "share/bash-completion/completions/mooncube",
            "share/doc/mooncube/copyright",
            "share/fish/vendor_completions.d/mooncube.fish",
            "share/man/man1/mooncube.1.gz",
            "share/zsh/site-functions/_mooncube",
        })


if __name__ == "__main__":
    main()
