package estate

import (
	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Vendor is what an estate needs to know of one vendor.
type Vendor struct {
	Name string
	// Schema gives the kinds that manifests may use. No I/O goes through it.
	Schema func() *reconcile.Driver
	// Settings returns an empty value for a device's entry to be read into.
	Settings func() Settings
}

// Settings is a pointer to a struct that embeds [Common], and has a vendor's own
// keys as fields with the tags of [manifest.Decoder.DecodeValue].
type Settings interface {
	Connect(Connection) (Client, error)
	embedsCommon
}

type embedsCommon interface{ common() *Common }

// Common holds the keys that a device of any vendor has.
type Common struct {
	Vendor string `manifest:"vendor"`
	// Vars are for every stack on the device.
	Vars manifest.Vars `manifest:"vars"`
	// These set the fields of [transport.Options]. CAFile starts from the
	// directory of the estate's file.
	CAFile              string `manifest:"caFile"`
	Insecure            bool   `manifest:"insecure"`
	AllowPlainHTTP      bool   `manifest:"allowPlainHTTP"`
	AllowRSAKeyExchange bool   `manifest:"allowRSAKeyExchange"`
}

func (c *Common) common() *Common { return c }

// Connection is what every vendor's Config has.
type Connection struct {
	Transport transport.Options
	Save      transport.Save
	// NoAmbientCredentials is set where the settings are someone else's than the
	// process's. Connect must then fail rather than use credentials that they do not
	// hold, such as the machine's.
	NoAmbientCredentials bool
}

// Client is any vendor's client.
type Client interface {
	devicelock.Device
	Close() error
}

// Device is one device of an estate, or one pair. Printing it shows no secret.
type Device struct {
	// Name is its key in the file, and Vendor its vendor's name.
	Name, Vendor string

	settings Settings
	// missing is why the settings are not whole, such as a variable that is not set.
	missing error
}

// NewDevice makes a device from its keys as single texts, such as those of a
// Kubernetes Secret: see [manifest.Decoder.DecodeTexts]. They can name no file and no
// variable of the process. ignored lists the keys that the vendor does not have.
func NewDevice(name string, keys map[string]string, vendors []Vendor) (device *Device, ignored []string, err error) {
	var common Common
	if _, err := (manifest.Decoder{}).DecodeTexts(keys, &common); err != nil {
		return nil, nil, err
	}
	if common.Vendor == "" {
		return nil, nil, reconcile.Invalid("vendor", "is missing")
	}
	if common.CAFile != "" {
		return nil, nil, reconcile.Invalid("caFile", "no file can be named here")
	}
	vendor, err := VendorNamed(common.Vendor, vendors)
	if err != nil {
		return nil, nil, reconcile.Invalid("", "%w", err)
	}
	device = &Device{Name: name, Vendor: vendor.Name, settings: vendor.Settings()}
	if ignored, err = (manifest.Decoder{}).DecodeTexts(keys, device.settings); err != nil {
		return nil, nil, err
	}
	return device, ignored, nil
}

// Vars gives the device's own variables.
func (d *Device) Vars() manifest.Vars { return d.settings.common().Vars }

// Connect returns a new client, which the caller closes. adjust, unless it is nil,
// may change what the file says. A variable or file that the device's entry names
// and that was missing is reported here, so that only a device in use needs its secrets.
func (d *Device) Connect(adjust func(*Connection)) (Client, error) {
	if d.missing != nil {
		return nil, d.missing
	}
	c := d.settings.common()
	connection := Connection{Transport: transport.Options{
		CAFile: c.CAFile, InsecureSkipVerify: c.Insecure, AllowPlainHTTP: c.AllowPlainHTTP, AllowRSAKeyExchange: c.AllowRSAKeyExchange,
	}}
	if adjust != nil {
		adjust(&connection)
	}
	return d.settings.Connect(connection)
}
