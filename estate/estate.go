package estate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// Estate is a set of devices and the stacks that go on them.
type Estate struct {
	// Devices and Stacks are in the order of the file.
	Devices []*Device
	Stacks  []Stack
	// Vars are for every stack. Those of a device win over them, and those of a
	// stack over both.
	Vars manifest.Vars

	decoder manifest.Decoder
	vendors []Vendor
}

// Stack is all that one owner wants on each of some devices.
type Stack struct {
	Owner   string   `manifest:"owner,required"`
	Devices []string `manifest:"devices,required"`
	// Files names manifests, or directories of them. In the file, they start from
	// its own directory.
	Files []string      `manifest:"files,required"`
	Vars  manifest.Vars `manifest:"vars"`
}

// document is the file, with its devices and stacks still to be read.
type document struct {
	Version *int                      `manifest:"version"`
	Vars    manifest.Vars             `manifest:"vars"`
	Devices map[string]manifest.Value `manifest:"devices,required"`
	Stacks  []manifest.Value          `manifest:"stacks"`
}

// Load reads an estate's file, whose devices may be of the given vendors. The file
// and its manifests may name any variable of the process and any file, as
// {env: NAME} and {file: PATH}. Faults are joined [manifest.Error] values.
func Load(path string, vendors []Vendor) (*Estate, error) {
	source, err := manifest.ReadFile(path)
	if err != nil {
		return nil, err
	}
	root, err := manifest.ReadValue(source)
	if err != nil {
		return nil, err
	}
	e := &Estate{decoder: manifest.Decoder{LookupEnv: os.LookupEnv, Open: func(path string) (fs.File, error) { return os.Open(path) }}}
	for _, vendor := range vendors {
		vendor.Schema = sync.OnceValue(vendor.Schema)
		e.vendors = append(e.vendors, vendor)
	}
	var file document
	if err := e.decoder.DecodeValue(root, &file); err != nil {
		return nil, err
	}
	if file.Version != nil && *file.Version != 1 {
		return nil, faultAt(root, "version", errors.New("this release reads only version 1 of an estate's file, whatever the version of its manifests"))
	}
	e.Vars = file.Vars
	names := slices.SortedFunc(maps.Keys(file.Devices), func(a, b string) int {
		return cmp.Or(file.Devices[a].Position().Line-file.Devices[b].Position().Line, strings.Compare(a, b))
	})
	var errs []error
	for _, name := range names {
		errs = append(errs, e.addDevice(name, file.Devices[name]))
	}
	for _, entry := range file.Stacks {
		errs = append(errs, e.addStack(entry, names))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return e, nil
}

func faultAt(value manifest.Value, field string, err error) error {
	return &manifest.Error{Position: value.Position(), Field: field, Err: err}
}

// deviceName keeps a name fit for a flag, a table and a file's name.
var deviceName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

func (e *Estate) addDevice(name string, entry manifest.Value) error {
	if !deviceName.MatchString(name) {
		return faultAt(entry, "devices", fmt.Errorf("%.64q must be a letter or digit, then those, dots, hyphens or underscores", name))
	}
	vendor, err := e.vendorOf(entry)
	if err != nil {
		return err
	}
	device := &Device{Name: name, Vendor: vendor.Name, settings: vendor.Settings()}
	if err := e.decoder.DecodeValue(entry, device.settings); onlyInclusions(err) {
		device.missing = err
	} else if err != nil {
		return err
	}
	if c := device.settings.common(); c.CAFile != "" {
		c.CAFile = beside(entry, c.CAFile)
	}
	e.Devices = append(e.Devices, device)
	return nil
}

func (e *Estate) vendorOf(entry manifest.Value) (Vendor, error) {
	var keys map[string]manifest.Value
	if err := e.decoder.DecodeValue(entry, &keys); err != nil {
		return Vendor{}, err
	}
	var name string
	if err := e.decoder.DecodeValue(keys["vendor"], &name); err != nil {
		return Vendor{}, err
	}
	if name == "" {
		return Vendor{}, faultAt(entry, "vendor", errors.New("is missing"))
	}
	vendor, err := VendorNamed(name, e.vendors)
	if err != nil {
		return Vendor{}, faultAt(keys["vendor"], "", err)
	}
	return vendor, nil
}

// VendorNamed finds one of vendors, in any letter case.
func VendorNamed(name string, vendors []Vendor) (Vendor, error) {
	var names []string
	for _, vendor := range vendors {
		if strings.EqualFold(vendor.Name, name) {
			return vendor, nil
		}
		names = append(names, vendor.Name)
	}
	return Vendor{}, suggest.Unknown("vendor", name, names)
}

func onlyInclusions(err error) bool {
	joined, ok := err.(interface{ Unwrap() []error })
	return ok && !slices.ContainsFunc(joined.Unwrap(), func(fault error) bool { return !errors.Is(fault, manifest.ErrInclusion) })
}

// beside starts a relative path from the directory of the file that holds entry.
func beside(entry manifest.Value, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(entry.Position().File), path)
}

func (e *Estate) addStack(entry manifest.Value, devices []string) error {
	var stack Stack
	if err := e.decoder.DecodeValue(entry, &stack); err != nil {
		return err
	}
	var errs []error
	for i, name := range stack.Devices {
		taken := func(other Stack) bool { return other.Owner == stack.Owner && slices.Contains(other.Devices, name) }
		switch {
		case !slices.Contains(devices, name):
			errs = append(errs, faultAt(entry, "devices", suggest.Undefined("device", name, devices)))
		case slices.Contains(stack.Devices[:i], name):
			errs = append(errs, faultAt(entry, "devices", fmt.Errorf("%s is listed twice", name)))
		case slices.ContainsFunc(e.Stacks, taken):
			errs = append(errs, faultAt(entry, "owner", fmt.Errorf(
				"%.64q has another stack on %s, and each would remove the other's objects; give one stack all the files", stack.Owner, name)))
		}
	}
	for i, path := range stack.Files {
		if path == "" {
			errs = append(errs, faultAt(entry, "files", errors.New("a name is empty")))
		}
		stack.Files[i] = beside(entry, path)
	}
	e.Stacks = append(e.Stacks, stack)
	return errors.Join(errs...)
}

// Device finds a device by its name.
func (e *Estate) Device(name string) (*Device, error) {
	var names []string
	for _, device := range e.Devices {
		if device.Name == name {
			return device, nil
		}
		names = append(names, device.Name)
	}
	return nil, reconcile.Invalid("", "%w", suggest.Undefined("device", name, names))
}
