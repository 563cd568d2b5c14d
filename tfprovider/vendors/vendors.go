// Package vendors has the four vendors of trueup, for package tfprovider. What a
// configuration leaves out of their settings comes from each vendor's environment variables.
package vendors

import (
	"cmp"
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/tfprovider"
	"github.com/trueup/trueup/transport"
)

type connection struct {
	URL                 string        `json:"url" description:"The address of the API."`
	CACertificates      string        `json:"caCertificates" description:"PEM, trusted in place of the system's roots."`
	InsecureSkipVerify  bool          `json:"insecureSkipVerify" trueup:"always" description:"Accepts any certificate, which lets anyone on the path read the credentials."`
	AllowRSAKeyExchange bool          `json:"allowRsaKeyExchange" trueup:"always" description:"Also offers the TLS 1.2 ciphers without forward secrecy."`
	AllowPlainHTTP      bool          `json:"allowPlainHttp" trueup:"always" description:"Accepts an http:// address that is not loopback."`
	Timeout             time.Duration `json:"timeout" description:"Bounds one attempt at a request. The default is 90s."`
}

func (c connection) over(options transport.Options) transport.Options {
	if c.CACertificates != "" || c.InsecureSkipVerify {
		options.CAFile, options.CACertificates, options.InsecureSkipVerify = "", c.CACertificates, c.InsecureSkipVerify
	}
	options.AllowRSAKeyExchange, options.AllowPlainHTTP, options.Timeout = c.AllowRSAKeyExchange, c.AllowPlainHTTP, c.Timeout
	return options
}

type appliance struct {
	connection
	URLs     []string `json:"urls" description:"The addresses of both units of a pair, in place of url."`
	Username string   `json:"username" description:"The account to log in with."`
	Password string   `json:"password" trueup:"secret" description:"The account's password."`
}

// addresses takes all from the configuration or all from the environment, so that two
// devices are never taken for a pair.
func (a appliance) addresses(url string, urls []string) (string, []string) {
	if a.URL != "" || len(a.URLs) > 0 {
		return a.URL, a.URLs
	}
	return url, urls
}

type netScalerSettings struct {
	appliance
	Partition string `json:"partition" description:"The admin partition."`
}

// NetScaler has the kinds of package netscaler, and those given.
func NetScaler(kinds ...netscaler.Kind) tfprovider.Vendor {
	return described("netscaler", tfprovider.NewVendor(netscaler.SchemaWith(kinds...), func(s netScalerSettings) (*netscaler.Client, error) {
		c := netscaler.ConfigFromEnv()
		c.URL, c.URLs = s.addresses(c.URL, c.URLs)
		c.Username, c.Password, c.Partition = cmp.Or(s.Username, c.Username), cmp.Or(s.Password, c.Password), cmp.Or(s.Partition, c.Partition)
		c.Kinds, c.Transport, c.Save = kinds, s.over(c.Transport), transport.SaveNever
		return netscaler.NewClient(c)
	}))
}

type bigIPSettings struct {
	appliance
	LoginProvider      string   `json:"loginProvider" description:"A remote login provider. The default is tmos."`
	Partitions         []string `json:"partitions" description:"Limits writes to these partitions."`
	DeviceGroup        string   `json:"deviceGroup" description:"The device group to sync after writes."`
	MarksInDescription bool     `json:"marksInDescription" trueup:"always" description:"Puts marks in descriptions, for roles that may not write metadata."`
}

// BIGIP has the kinds of package bigip, and those given.
func BIGIP(kinds ...bigip.Kind) tfprovider.Vendor {
	return described("bigip", tfprovider.NewVendor(bigip.SchemaWith(kinds...), func(s bigIPSettings) (*bigip.Client, error) {
		c := bigip.ConfigFromEnv()
		c.URL, c.URLs = s.addresses(c.URL, c.URLs)
		c.Username, c.Password = cmp.Or(s.Username, c.Username), cmp.Or(s.Password, c.Password)
		c.LoginProvider, c.DeviceGroup = cmp.Or(s.LoginProvider, c.LoginProvider), cmp.Or(s.DeviceGroup, c.DeviceGroup)
		if s.Partitions != nil {
			c.Partitions = s.Partitions
		}
		c.MarksInDescription = c.MarksInDescription || s.MarksInDescription
		c.Kinds, c.Transport, c.Save = kinds, s.over(c.Transport), transport.SaveNever
		return bigip.NewClient(c)
	}))
}

type gceSettings struct {
	connection
	Project      string   `json:"project" description:"The project's ID or number."`
	Regions      []string `json:"regions" description:"Narrows the provider to these regions and the global objects."`
	AccessToken  string   `json:"accessToken" trueup:"secret" description:"An OAuth 2 token. Without one, Application Default Credentials are used."`
	QuotaProject string   `json:"quotaProject" description:"The project that is charged for the requests."`
}

// GCE has the kinds of package gce, and those given.
func GCE(kinds ...gce.Kind) tfprovider.Vendor {
	return described("gce", tfprovider.NewVendor(gce.SchemaWith(kinds...), func(s gceSettings) (*gce.Client, error) {
		c := gce.ConfigFromEnv()
		c.URL, c.Project, c.AccessToken = cmp.Or(s.URL, c.URL), cmp.Or(s.Project, c.Project), cmp.Or(s.AccessToken, c.AccessToken)
		if s.Regions != nil {
			c.Regions = s.Regions
		}
		c.Kinds, c.Transport, c.QuotaProject = kinds, s.over(c.Transport), s.QuotaProject
		return gce.NewClient(c)
	}))
}

type gridscaleSettings struct {
	connection
	UserUUID string `json:"userUuid" description:"The user that the token belongs to."`
	Token    string `json:"token" trueup:"secret" description:"The API token, which selects the project."`
}

// Gridscale has the kinds of package gridscale, and those given.
func Gridscale(kinds ...gridscale.Kind) tfprovider.Vendor {
	return described("gridscale", tfprovider.NewVendor(gridscale.SchemaWith(kinds...), func(s gridscaleSettings) (*gridscale.Client, error) {
		c := gridscale.ConfigFromEnv()
		c.URL, c.UserUUID, c.Token = cmp.Or(s.URL, c.URL), cmp.Or(s.UserUUID, c.UserUUID), cmp.Or(s.Token, c.Token)
		c.Kinds, c.Transport = kinds, s.over(c.Transport)
		return gridscale.NewClient(c)
	}))
}
