package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// inputFlags say what should exist: a manifest's files, or stacks of the estate.
type inputFlags struct {
	files, vars []string
	varFiles    textsFlag
	all         bool
	owners      namesFlag
}

func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.files, "file", "f", nil, "a manifest `file`, a directory of them, or - for standard input; more may follow")
	flags.StringArrayVar(&f.vars, "var", nil, "set a variable to a text, as `NAME=VALUE`; may be repeated")
	flags.Var(&f.varFiles, "var-file", "set variables from this YAML or JSON `file`; may be repeated")
	flags.BoolVar(&f.all, "all", false, "take every stack of the estate, on all its devices")
	flags.Var(&f.owners, "owner", "take the estate's stacks of this `owner`; may be repeated. With -f, the manifest's owner")
	_ = cmd.MarkFlagFilename("file", "yaml", "yml", "json") // declared above
}

// input is one manifest, or else deployments of the estate.
type input struct {
	manifest    *manifest.Manifest
	deployments []estate.Deployment
}

// read counts arguments as files, so that -f *.yaml works.
func (a *app) read(f inputFlags, place estateFlags, args []string) (in input, err error) {
	vars, err := f.variables()
	files := slices.Concat(f.files, args)
	switch {
	case err != nil:
	case len(files) > 0 && f.all:
		err = errors.New("give -f for one manifest or --all for the estate, not both")
	case len(files) > 0 && len(f.owners) > 1:
		err = errors.New("a manifest has one owner, so -f takes at most one --owner")
	case len(files) > 0:
		in.manifest, err = a.readManifest(files, strings.Join(f.owners, ""), vars)
	case !f.all && len(f.owners)+len(place.devices) == 0:
		err = errors.New("name a manifest with -f FILE, or -f - for standard input; or choose from " + place.file + " with --all, --device or --owner")
	default:
		var e *estate.Estate
		if e, err = place.load(); err == nil {
			in.deployments, err = e.Deployments(estate.Selection{Devices: place.devices, Owners: f.owners}, vars)
		}
	}
	if err == nil {
		a.warnOfUnused(f.vars, in.manifests())
	}
	return in, err
}

func (in input) manifests() (all []*manifest.Manifest) {
	if in.manifest != nil {
		return []*manifest.Manifest{in.manifest}
	}
	for _, deployment := range in.deployments {
		all = append(all, deployment.Manifest)
	}
	return all
}

// variables lets --var win over --var-file, and a later flag over an earlier one.
func (f inputFlags) variables() (manifest.Vars, error) {
	vars := manifest.Vars{}
	for _, path := range f.varFiles {
		source, err := manifest.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("--var-file: %w", err)
		}
		more, err := manifest.ReadVars(source)
		if err != nil {
			return nil, err
		}
		vars = vars.With(more)
	}
	for _, assignment := range f.vars {
		name, text, ok := strings.Cut(assignment, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, errors.New("--var takes NAME=VALUE") // what it got may be a secret
		}
		vars[name] = manifest.Text(text)
	}
	return vars, nil
}

// warnOfUnused catches a mistyped --var, which would leave a file's value in force.
func (a *app) warnOfUnused(assignments []string, manifests []*manifest.Manifest) {
	for _, assignment := range assignments {
		name, _, _ := strings.Cut(assignment, "=")
		if !slices.ContainsFunc(manifests, func(m *manifest.Manifest) bool { return slices.Contains(m.UsedVars, strings.TrimSpace(name)) }) {
			a.stderr.printNotice(fmt.Sprintf("warning: no manifest uses --var %.64s", name))
		}
	}
}

func (a *app) readManifest(files []string, owner string, vars manifest.Vars) (*manifest.Manifest, error) {
	var sources []manifest.Source
	for _, name := range files {
		if name == "-" {
			sources = append(sources, manifest.Source{Name: "standard input", Reader: a.stdin})
			continue
		}
		more, err := manifest.ReadFiles(name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, more...)
	}
	decoder := newDecoder()
	decoder.Owner, decoder.Vars = owner, vars
	m, err := decoder.Decode(sources...)
	if err != nil {
		return nil, err
	}
	return m, m.Validate()
}

func newDecoder() manifest.Decoder {
	return manifest.Decoder{
		TargetFor: func(name string) (reconcile.Target, error) {
			v, err := vendorNamed(name)
			if err != nil {
				return nil, err
			}
			return v.Schema(), nil
		},
		LookupEnv: os.LookupEnv,
		Open:      func(path string) (fs.File, error) { return os.Open(path) },
	}
}
