package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	module         = "github.com/trueup/trueup"
	providerSource = "registry.terraform.io/hashicorp/google"
)

var errUnavailable = errors.New("the comparison needs Linux, and opentofu and terraform-provider-google from conda-forge")

// programs are the paths of what the comparison runs.
type programs struct {
	tofu, plugins, trueup, release, stopwatch string
}

// find settles where OpenTofu and its provider are. Nothing is ever downloaded.
func (p *programs) find() (err error) {
	if runtime.GOOS != "linux" {
		return errUnavailable
	}
	if p.release != "" {
		if p.release, err = locate(p.release); err != nil {
			return fmt.Errorf("-release: %w", err)
		}
	}
	if p.tofu, err = locate(p.tofu); err != nil {
		return fmt.Errorf("%w: %w", errUnavailable, err)
	}
	if p.plugins == "" {
		p.plugins = filepath.Join(filepath.Dir(p.tofu), "..", "plugins")
	}
	if _, err := os.Stat(filepath.Join(p.plugins, providerSource)); err != nil {
		return fmt.Errorf("%w: %w", errUnavailable, err)
	}
	p.plugins, err = filepath.Abs(p.plugins)
	return err
}

func locate(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// build compiles our own programs into dir.
func (p *programs) build(ctx context.Context, dir string) (err error) {
	p.stopwatch = filepath.Join(dir, "stopwatch")
	if _, err := output(exec.CommandContext(ctx, "go", "build", "-o", p.stopwatch, module+"/peers/compare/stopwatch")); err != nil {
		return err
	}
	if p.trueup != "" {
		p.trueup, err = locate(p.trueup)
		return err
	}
	// In its own module, so that it has the versions that a user gets.
	root, err := output(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module))
	if err != nil {
		return err
	}
	p.trueup = filepath.Join(dir, "trueup")
	_, err = output(exec.CommandContext(ctx, "go", "build", "-C", root, "-o", p.trueup, "./cmd/trueup"))
	return err
}

// output runs command. An error has what it wrote.
func output(command *exec.Cmd) (string, error) {
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s%s", command, err, out, exit.Stderr)
	}
	return strings.TrimSpace(string(out)), err
}
