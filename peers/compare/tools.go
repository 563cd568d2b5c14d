package main

import (
	"fmt"
	"strings"
)

// tool is how one program is told to manage the health checks.
type tool struct {
	// project is its own part of the simulator.
	project, program string
	// setUp is not timed. plan must fail if there is anything to change.
	setUp, plan, apply []string
	// describe gives the content of file, where the first check has firstPort.
	file     string
	describe func(checks, firstPort int) string
}

const (
	usualPort = 80
	// trueupWriters is how many writes the command has under way on Compute Engine.
	trueupWriters = 16
)

func (s settings) trueupTool() tool {
	return tool{
		project: "with-trueup", program: s.trueup, file: "checks.yaml",
		setUp: []string{"--version"},
		plan:  []string{"plan", "-f", "checks.yaml", "--detailed-exitcode"},
		apply: []string{"apply", "-f", "checks.yaml", "--yes"},
		describe: func(checks, port int) string {
			var manifest strings.Builder
			manifest.WriteString("vendor: gce\nowner: shop\nobjects:\n")
			for i := range checks {
				fmt.Fprintf(&manifest, "  - {kind: healthCheck, name: check-%d, httpHealthCheck: {port: %d}}\n", i, port)
				port = usualPort
			}
			return manifest.String()
		},
	}
}

// tofuConfiguration uses count, the form that OpenTofu plans fastest.
const tofuConfiguration = `
terraform {
  required_providers {
    google = { source = %q }
  }
}

resource "google_compute_health_check" "check" {
  count = %d
  name  = "check-${count.index}"
  http_health_check {
    port = count.index == 0 ? %d : %d
  }
}
`

func (s settings) tofuTool(project string, atOnce int) tool {
	parallelism := fmt.Sprint("-parallelism=", atOnce)
	return tool{
		project: project, program: s.tofu, file: "main.tf",
		setUp: []string{"init", "-no-color", "-input=false", "-plugin-dir=" + s.plugins},
		plan:  []string{"plan", "-no-color", "-input=false", parallelism, "-detailed-exitcode"},
		apply: []string{"apply", "-no-color", "-input=false", parallelism, "-auto-approve"},
		describe: func(checks, port int) string {
			return fmt.Sprintf(tofuConfiguration, providerSource, checks, port, usualPort)
		},
	}
}
