"""Commands, options, output streams and exit statuses."""
import harness


class CommandLine(harness.TestCase):
    def test_version(self):
        self.assertRegex(self.mooncube("--version").stdout, r"^mooncube \d+\.\d+\.\d+\n$")

    def test_an_empty_scene_is_its_background(self):
        self.assert_picture(self.render("-- nothing"), (23, 26, 33), within=1)


if __name__ == "__main__":
    harness.main()
