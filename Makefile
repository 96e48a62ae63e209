# Only Go and make are needed. MPI is loaded at run time, so nothing is built against it.
export CGO_ENABLED = 0

VERSION ?= $(shell git describe --always --dirty 2>/dev/null || echo unversioned)

.PHONY: build demo test lint generate

build:
	go build -trimpath -ldflags "-X percept-ga/internal/cli.version=$(VERSION)" -o bin/ ./cmd/...

demo: build
	bin/percept-ga demo

# A fixed seed makes the property tests repeat.
test:
	RAPID_SEED=$${RAPID_SEED:-1} RAPID_NOFAILFILE=true go test -timeout 20m ./...

lint:
	go vet ./...
	GOARCH=arm64 go vet ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	golangci-lint run
	cd internal/kernel/gen && go vet ./... && golangci-lint run

generate:
	go generate ./internal/kernel
