package manifest_test

import (
	"context"
	"io/fs"
	"net/netip"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

// The vendor acme uses only what a package outside this module can.

type Protocol string

func (Protocol) Values() []string { return []string{"HTTP", "TCP"} }

type Common struct {
	Name    string  `json:"name" trueup:"key"`
	Comment *string `json:"comment"`
}

type Host struct {
	Common
	// Comment hides the one in Common from Go, but not from a manifest.
	Comment  *string    `json:"remark"`
	Address  netip.Addr `json:"address"`
	Password string     `json:"password" trueup:"writeonly,secret"`
	PIN      int        `json:"pin" trueup:"writeonly,secret"`
	Script   string     `json:"script"`
	Blob     []byte     `json:"blob"`
	Health   string     `json:"health" trueup:"readonly"`
}

func (h Host) ObjectID() reconcile.ID { return reconcile.ID{Kind: "host", Key: h.Name} }

type Pool struct {
	Common
	Protocol Protocol           `json:"protocol"`
	Timeout  time.Duration      `json:"timeout"`
	Idle     *time.Duration     `json:"idle" acme:"range=1-9,unit=1m"`
	Linger   time.Duration      `json:"linger" acme:"ms"`
	Monitors []Monitor          `json:"monitors"`
	Enabled  *bool              `json:"enabled"`
	Ratio    float64            `json:"ratio"`
	Members  []Member           `json:"members"`
	Ciphers  []string           `json:"ciphers" trueup:"optional"`
	Labels   map[string]*string `json:"labels" trueup:"merged"`
	Check    *Check             `json:"check"`
}

func (p Pool) ObjectID() reconcile.ID { return reconcile.ID{Kind: "pool", Key: p.Name} }

type Member struct {
	Host   string `json:"host" trueup:"key,ref=host"`
	Port   uint16 `json:"port" trueup:"key"`
	Weight *int   `json:"weight"`
}

type Monitor struct {
	Name    string `json:"name" trueup:"key,required"`
	Reverse bool   `json:"reverse" trueup:"key"`
}

type Check struct {
	Path string `json:"path"`
}

type Image struct{ Common }

func (i Image) ObjectID() reconcile.ID { return reconcile.ID{Kind: "image", Key: i.Name} }

// emptyKind is a kind of which the device has no objects.
func emptyKind[T reconcile.Object](writable bool) reconcile.Kind {
	spec := reconcile.KindSpec[T]{
		List: func(context.Context, reconcile.ListRequest) ([]reconcile.Found[T], error) { return nil, nil },
	}
	if writable {
		spec.Create = func(context.Context, reconcile.CreateRequest[T]) error { return nil }
		spec.Update = func(context.Context, reconcile.UpdateRequest[T]) error { return nil }
		spec.Delete = func(context.Context, reconcile.DeleteRequest[T]) error { return nil }
	}
	return reconcile.NewKind(spec)
}

func acme() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{
		Name:  "acme",
		Kinds: []reconcile.Kind{emptyKind[Host](true), emptyKind[Pool](true), emptyKind[Image](false)},
	})
}

// decoder has a few variables and files.
func decoder() manifest.Decoder {
	variables := map[string]string{"PASSWORD": "hunter2", "PORT": "80", "BLANK": ""}
	files := fstest.MapFS{
		"site/password.txt": {Data: []byte("\uFEFFhunter2\r\n")},
		"site/utf16.txt":    {Data: []byte("\xff\xfeh\x00i\x00\r\x00\n\x00")},
		"site/blank.txt":    {Data: []byte("hunter2 \r\n \t\r\n\r\n")},
		"site/script.tcl":   {Data: []byte("one\r\ntwo\r\n")},
		"site/blob.bin":     {Data: []byte("\xfe\r\n")},
		"site/empty.txt":    {Data: []byte("\n")},
	}
	return manifest.Decoder{
		Targets:   []reconcile.Target{acme()},
		LookupEnv: func(name string) (string, bool) { value, set := variables[name]; return value, set },
		Open:      func(path string) (fs.File, error) { return files.Open(filepath.ToSlash(path)) },
	}
}

func source(name, text string) manifest.Source {
	return manifest.Source{Name: name, Reader: strings.NewReader(text)}
}

func decode(text string) (*manifest.Manifest, error) {
	return decoder().Decode(source("site/m.yaml", text))
}

const heading = "vendor: acme\nowner: shop\nobjects:\n"
