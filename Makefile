# Only Go and make are needed. MPI is loaded at run time, so nothing is built against it.
export CGO_ENABLED ?= 0
# Builds and tests then share one cache.
export GOFLAGS += -trimpath

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unversioned)
PREFIX ?= /usr/local
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
BUILD = go build -ldflags "-s -w -X percept-ga/internal/cli.version=$(VERSION)"
# What is installed or shipped beside the programs.
SHARED = README.md CHANGELOG.md LICENSE percept-ga.toml deploy/slurm/* examples/* docs/*.md docs/*.svg docs/*.png

.PHONY: build demo test race lint generate pictures bench install uninstall dist

build:
	$(BUILD) -o bin/ ./cmd/...

demo: build
	bin/percept-ga demo

# A fixed seed makes the property tests repeat.
test:
	RAPID_SEED=$${RAPID_SEED:-1} RAPID_NOFAILFILE=true go test -timeout 20m -parallel 3 ./...

# The detector needs a C compiler. GOFLAGS also reaches the programs that the tests build.
# The emulated processors' tests are built without it.
race:
	CGO_ENABLED=1 GOFLAGS="$(GOFLAGS) -race" RAPID_SEED=1 RAPID_NOFAILFILE=true go test -timeout 90m -skip 'Arm64|VNNI' ./...

lint:
	go vet ./...
	GOARCH=arm64 go vet ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	golangci-lint run
	cd internal/kernel/gen && go vet ./... && golangci-lint run

generate:
	go generate ./internal/kernel

pictures: demo
	cp demo/overview.png docs/
	go generate ./docs/figures

bench: build
	go run ./benchmarks -python "$(PYTHON)" -only "$(ONLY)"

# The shell does not expand a ~ that follows an equals sign or lies in quotes.
FIND_ROOT = root="$(DESTDIR)$(PREFIX)"; case $$root in "~" | "~/"*) root=$$HOME$${root\#?};; esac

# Names as plain as master and worker do not belong on the PATH.
install: build
	set -e; umask 022; $(FIND_ROOT); \
	mkdir -p "$$root/bin" "$$root/libexec/percept-ga" "$$root/share/percept-ga"; \
	install bin/percept-ga "$$root/bin"; \
	install bin/master bin/worker "$$root/libexec/percept-ga"; \
	tar -cf - $(SHARED) | tar -xof - -C "$$root/share/percept-ga"

uninstall:
	$(FIND_ROOT); rm -rf "$$root/bin/percept-ga" "$$root/libexec/percept-ga" "$$root/share/percept-ga"

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=percept-ga-$(VERSION)-$$platform; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -o dist/$$name/bin/ ./cmd/...; \
		tar -cf - $(SHARED) | tar -xof - -C dist/$$name; \
		tar -czf dist/$$name.tar.gz -C dist $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) *.tar.gz > SHA256SUMS
