// Package all lets an estate have devices of the four vendors of this module, with
// all their kinds. An importer compiles every one of those.
package all

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/trueup/trueup/bigip"
	bigipkinds "github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/gce"
	gcekinds "github.com/trueup/trueup/gce/all"
	"github.com/trueup/trueup/gridscale"
	gridscalekinds "github.com/trueup/trueup/gridscale/all"
	"github.com/trueup/trueup/netscaler"
	netscalerkinds "github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/reconcile"
)

// Vendors lists netscaler, bigip, gce and gridscale. docs/estates.md has their keys.
func Vendors() []estate.Vendor {
	return []estate.Vendor{
		{
			Name:     "netscaler",
			Schema:   func() *reconcile.Driver { return netscaler.SchemaWith(netscalerkinds.Kinds()...) },
			Settings: func() estate.Settings { return new(netscalerSettings) },
		},
		{
			Name:     "bigip",
			Schema:   func() *reconcile.Driver { return bigip.SchemaWith(bigipkinds.Kinds()...) },
			Settings: func() estate.Settings { return new(bigipSettings) },
		},
		{
			Name:     "gce",
			Schema:   func() *reconcile.Driver { return gce.SchemaWith(gcekinds.Kinds()...) },
			Settings: func() estate.Settings { return new(gceSettings) },
		},
		{
			Name:     "gridscale",
			Schema:   func() *reconcile.Driver { return gridscale.SchemaWith(gridscalekinds.Kinds()...) },
			Settings: func() estate.Settings { return new(gridscaleSettings) },
		},
	}
}

type appliance struct {
	estate.Common
	URLs     []string `manifest:"urls,required" alias:"url"`
	Username string   `manifest:"username,required"`
	Password string   `manifest:"password,secret,required"`
}

type netscalerSettings struct {
	appliance
	Partition string `manifest:"partition"`
}

func (s *netscalerSettings) Connect(c estate.Connection) (estate.Client, error) {
	return netscaler.NewClient(netscaler.Config{
		URLs: s.URLs, Username: s.Username, Password: s.Password, Partition: s.Partition,
		Kinds: netscalerkinds.Kinds(), Transport: c.Transport, Save: c.Save,
	})
}

type bigipSettings struct {
	appliance
	LoginProvider      string   `manifest:"loginProvider"`
	Partitions         []string `manifest:"partitions"`
	DeviceGroup        string   `manifest:"deviceGroup"`
	MarksInDescription bool     `manifest:"marksInDescription"`
}

func (s *bigipSettings) Connect(c estate.Connection) (estate.Client, error) {
	return bigip.NewClient(bigip.Config{
		URLs: s.URLs, Username: s.Username, Password: s.Password, LoginProvider: s.LoginProvider,
		Partitions: s.Partitions, DeviceGroup: s.DeviceGroup, MarksInDescription: s.MarksInDescription,
		Kinds: bigipkinds.Kinds(), Transport: c.Transport, Save: c.Save,
	})
}

type gceSettings struct {
	estate.Common
	URL          string   `manifest:"url"`
	Project      string   `manifest:"project,required"`
	Regions      []string `manifest:"regions"`
	AccessToken  string   `manifest:"accessToken,secret"`
	QuotaProject string   `manifest:"quotaProject"`
	// ServiceAccountKey is the JSON that Google issues.
	ServiceAccountKey string `manifest:"serviceAccountKey,secret"`
}

func (s *gceSettings) Connect(c estate.Connection) (estate.Client, error) {
	config := gce.Config{
		URL: s.URL, Project: s.Project, Regions: s.Regions, AccessToken: s.AccessToken, QuotaProject: s.QuotaProject,
		Kinds: gcekinds.Kinds(), Transport: c.Transport,
	}
	switch {
	case s.ServiceAccountKey != "" && s.AccessToken != "":
		return nil, reconcile.Invalid("serviceAccountKey", "cannot be combined with accessToken")
	case s.ServiceAccountKey != "":
		// Google's other types of credentials can name files and programs.
		account, err := google.JWTConfigFromJSON([]byte(s.ServiceAccountKey), "https://www.googleapis.com/auth/compute")
		if err != nil {
			return nil, reconcile.Invalid("serviceAccountKey", "is not the JSON of a service account's key")
		}
		const patience = time.Minute
		config.TokenSource = account.TokenSource(context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: patience}))
	case s.AccessToken == "" && c.NoAmbientCredentials:
		return nil, reconcile.Invalid("serviceAccountKey", "is missing, and this device may not use Application Default Credentials")
	}
	return gce.NewClient(config)
}

type gridscaleSettings struct {
	estate.Common
	URL      string `manifest:"url"`
	UserUUID string `manifest:"userUUID,required"`
	Token    string `manifest:"token,secret,required"`
}

func (s *gridscaleSettings) Connect(c estate.Connection) (estate.Client, error) {
	return gridscale.NewClient(gridscale.Config{
		URL: s.URL, UserUUID: s.UserUUID, Token: s.Token, Kinds: gridscalekinds.Kinds(), Transport: c.Transport,
	})
}
