"""What a fragment shader is given when it has no vertex shader of its own."""
import harness


class FragmentInputs(harness.TestCase):
    def test_each_input_arrives_from_each_kind_of_shape(self):
        # Seen from straight above, the middle of the top is at (0, 0.5, 0).
        inputs = {"normal * 0.5 + 0.5": (128, 255, 128), "world_position + 0.25": (64, 191, 64),
                  "vec3(uv, 0)": (128, 128, 0), "color.rgb": (51, 102, 153)}
        for expression, wanted in inputs.items():
            for shape, y in (("cube", 0), ("plane", 0.5)):
                with self.subTest(expression=expression, shape=shape):
                    picture = self.render(f"""
                        local source = "void main() {{ gl_FragColor = vec4({expression}, 1); }}"
                        local paint = material {{ shader = shader {{ fragment = source }} }}
                        {shape} {{ y = {y}, color = "#369", material = paint }}
                        camera.position = {{ 0, 2, 0 }}""", size=(101, 101))
                    self.assert_picture(picture[50:51, 50:51], wanted)

    def test_a_mirrored_plane_keeps_its_front(self):
        picture = self.render("""
            local source = "void main() { gl_FragColor = vec4(gl_FrontFacing, 1, 0, 1); }"
            local paint = material { shader = shader { fragment = source } }
            plane { x = -0.5, material = paint }
            plane { x = 0.5, scale = { -1, 1, 1 }, material = paint }
            camera.position = { 0, 1, 0 }""")
        self.assert_picture(picture, (255, 255, 0))

    def test_an_array_takes_a_list_of_any_kind_of_value_or_one_element(self):
        lists = ['{ "red", "#369" }', '{ { 1, 0, 0 }, { 0.2, 0.4, 0.6 } }',
                 "{ 1, 0, 0, 0.2, 0.4, 0.6 }"]
        for uniforms in [f"inks = {each}" for each in lists] + ['["inks[1]"] = "#369"']:
            with self.subTest(uniforms):
                picture = self.render(f"""
                    local source = [[uniform vec3 inks[3];
                      void main() {{ gl_FragColor = vec4(inks[1] + inks[2], 1); }}]]
                    local paint = shader {{ fragment = source }}
                    cube {{ material = material {{ shader = paint, uniforms = {{ {uniforms} }} }} }}""")
                self.assert_picture(picture[60:61, 80:81], (51, 102, 153))


if __name__ == "__main__":
    harness.main()
