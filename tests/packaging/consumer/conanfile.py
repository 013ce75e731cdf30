"""The test package of `conan create`."""

import io
from pathlib import Path

from conan import ConanFile
from conan.errors import ConanException
from conan.tools.build import can_run
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Consumer(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build(target="bundled_app")

    def test(self) -> None:
        if can_run(self):
            output = io.StringIO()
            self.run(f'"{Path(self.build_folder, "bundle", "bundled_app")}"', stdout=output)
            self.output.info(output.getvalue())
            if not output.getvalue().endswith(' 0 {"title":"Moby-Dick","year":1851}\n'):
                raise ConanException("the program did not write back the book that it read")
