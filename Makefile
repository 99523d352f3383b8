# Short names for the usual jobs. CMake does the work; docs/building.md has the details.
BUILD ?= build
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
DEMO ?= examples/scenes/rainy-night.json
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# $(call build,ON or OFF) builds with or without the tests.
build = cmake -S . -B $(BUILD) -G Ninja -DPETRICHOR_TESTS=$(1) $(CMAKE_FLAGS) && cmake --build $(BUILD) -j $(JOBS)

.PHONY: all packages demo test install lint fuzz bench gallery clean
.PHONY: package test-package test-clang test-arm test-portable web test-web

all:
	@scripts/packages check build
	$(call build,OFF)

packages:
	@scripts/packages install build

demo: packages
	$(call build,OFF)
	$(BUILD)/petrichor render $(DEMO) -o $(BUILD)/demo.png
	@echo "Wrote $(BUILD)/demo.png"
	@if [ -z "$$CI" ] && [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
	    $(BUILD)/petrichor view $(DEMO) || echo "The window did not open; the picture is $(BUILD)/demo.png"; \
	fi

test:
	@scripts/packages install build test
	$(call build,ON)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure $(CTEST_FLAGS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

web:
	@scripts/packages install build web
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target petrichor web

test-web:
	@scripts/packages install build test web webtest
	$(call build,ON)
	cmake --build $(BUILD) -j $(JOBS) --target web
	ctest --test-dir $(BUILD) -j $(JOBS) --verbose -C web -R '^web_'

lint:
	@scripts/packages install build test lint web
	$(call build,ON)
	scripts/lint $(BUILD)

fuzz:
	@scripts/packages install build test fuzz
	scripts/fuzz $(FUZZ_FLAGS)

bench:
	@scripts/packages install build bench
	@command -v npm >/dev/null || scripts/packages install npm # Other builds of Node.js bring one, and refuse Debian's.
	$(call build,OFF)
	bench/peers.py $(BUILD)/petrichor $(BENCH_FLAGS)

gallery:
	@scripts/packages install build gallery
	$(call build,OFF)
	scripts/gallery $(BUILD)/petrichor

package:
	@scripts/packages install build package
	$(call build,OFF)
	cmake --build $(BUILD) --target package

test-package: package
	@scripts/packages install packagetest
	tests/install/packaged.sh $(BUILD)

test-clang test-arm test-portable: test-%:
	@scripts/packages install build test $*
	$(call build,OFF)
	tests/portability/other_build.sh $(BUILD) $*

clean:
	rm -rf $(BUILD)
