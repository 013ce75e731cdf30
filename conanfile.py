"""The Conan recipe. jsonplug's own libraries, such as Boost, come from the system."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Jsonplug(ConanFile):
    name = "jsonplug"
    description = "A C++20 serializer whose JSON backends are plugins loaded at run time"
    license = "MIT"
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options = {"shared": [True, False], "tools": [True, False], "plugins": ["ANY"]}
    # These plugins need no other library at run time.
    default_options = {"shared": True, "tools": False, "plugins": "native,cbor,msgpack"}
    exports_sources = ("CMakeLists.txt", "LICENSE", "plugins.toml", "cmake/*", "core/*", "docs/*",
                       "examples/*", "plugins/*", "sdk/*")
    test_package_folder = "tests/packaging/consumer"

    def set_version(self) -> None:
        project = Path(self.recipe_folder, "CMakeLists.txt").read_text(encoding="utf-8")
        self.version = re.findall(r"project\(jsonplug VERSION (\S+)", project)[0]

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self, build_folder="build/conan")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.cache_variables.update(
            JSONPLUG_STATIC=not self.options.shared,
            JSONPLUG_PLUGINS=str(self.options.plugins).replace(",", ";"),
            JSONPLUG_BUILD_TOOLS=bool(self.options.tools),
            JSONPLUG_BUILD_TESTS=False,
            JSONPLUG_BUILD_BENCH=False,
            JSONPLUG_BUILD_SEARCH=False,
            # A package must not depend on what happened to be installed.
            JSONPLUG_REQUIRE_ALL=True,
            CMAKE_INSTALL_DOCDIR="licenses",
        )
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # Users get jsonplug's own package file, which also has its CMake functions.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/jsonplug"]
        self.cpp_info.libs = ["jsonplug"]
        if not self.options.shared and self.settings.os == "Linux":
            self.cpp_info.system_libs = ["dl", "pthread"]
