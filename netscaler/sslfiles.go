package netscaler

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const (
	certSuffix = ".crt"
	keySuffix  = ".key"
)

// A file is named by its content, so an upload never overwrites one in use and
// can be repeated.
var uploadedFile = regexp.MustCompile(`^trueup-[0-9a-f]{32}\.(crt|key)$`)

func fileName(content, suffix string) string { return "trueup-" + resource.Digest(content) + suffix }

// sslFiles keeps the partition's directory of certificates and keys.
type sslFiles struct {
	*api.Client
	location api.Row

	// sweeping is held for a whole sweep, so that no upload starts under it.
	sweeping sync.Mutex
	mu       sync.Mutex
	// due is set while the directory may hold files that nothing uses.
	due bool
	// lastRun says whether to heed the lease, also in a save that comes later.
	lastRun reconcile.AfterApplyRequest
	// reserved holds the latest load of each certificate since the last sweep. A
	// list may not show it yet.
	reserved map[string]load
}

// load is a write that names files.
type load struct {
	batch *api.Batch
	files []string
}

func newSSLFiles(client *api.Client, config Config) *sslFiles {
	directory := "/nsconfig/ssl"
	if config.adminPartition() != "" {
		directory = "/nsconfig/partitions/" + config.Partition + "/ssl"
	}
	return &sslFiles{Client: client, location: api.Row{"filelocation": directory}, reserved: map[string]load{}}
}

// upload adds a file to a batch, and returns its name.
func (f *sslFiles) upload(b *api.Batch, content, suffix string) string {
	name := fileName(content, suffix)
	file := api.Row{"filename": name, "filecontent": base64.StdEncoding.EncodeToString([]byte(content)), "fileencoding": "BASE64"}
	b.Call(api.StageUpload, "", api.Add(api.FileResource, f.location.With(file)).Despite(reconcile.ErrExists))
	return name
}

func (f *sslFiles) follow(run reconcile.AfterApplyRequest) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lastRun = run
}

func (f *sslFiles) suspect() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.due = true
}

func (f *sslFiles) reserve(b *api.Batch, certKey string, files ...string) {
	f.sweeping.Lock()
	defer f.sweeping.Unlock()
	f.suspect()
	f.reserved[strings.ToLower(certKey)] = load{b, files}
}

func (f *sslFiles) release(certKey string) {
	f.sweeping.Lock()
	defer f.sweeping.Unlock()
	delete(f.reserved, strings.ToLower(certKey))
}

// sweep removes the uploaded files that no certificate uses. It first asks
// whether the configuration is saved: one on disk may still name them, and
// would not load after a reboot.
func (f *sslFiles) sweep(ctx context.Context, saved func() (bool, error)) (err error) {
	f.sweeping.Lock()
	defer f.sweeping.Unlock()
	f.mu.Lock()
	due, run := f.due, f.lastRun
	f.due = false
	f.mu.Unlock()
	if !due {
		return nil
	}
	unused, err := f.unused(ctx, run)
	ready := true
	if err == nil && len(unused) > 0 {
		ready, err = saved()
	}
	for _, name := range unused {
		if err == nil && ready {
			err = f.Send(ctx, api.Discard(api.FileResource, name, f.location))
		}
	}
	if err != nil || !ready {
		f.suspect()
	}
	if err != nil {
		return fmt.Errorf("removing old certificate files: %w", err)
	}
	return nil
}

func (f *sslFiles) unused(ctx context.Context, run reconcile.AfterApplyRequest) ([]string, error) {
	files, err := f.Get(ctx, api.FileResource, "", f.location.Args())
	if errors.Is(err, reconcile.ErrUnauthorized) || errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil // an account that may not see files has uploaded none
	}
	unused := map[string]bool{}
	for _, file := range files {
		if name := file.Text("filename"); uploadedFile.MatchString(name) {
			unused[name] = true
		}
	}
	if len(unused) == 0 {
		return nil, err
	}
	// Between the two lists, this shows that whoever uploaded a file has done loading it.
	if alone, err := run.Alone(ctx); !alone {
		f.suspect()
		return nil, err
	}
	certKeys, err := f.Get(ctx, certKeyKind, "", "")
	if err != nil {
		return nil, err
	}
	for _, c := range certKeys {
		delete(unused, path.Base(c.Text("cert")))
		delete(unused, path.Base(c.Text("key")))
	}
	for certKey, l := range f.reserved {
		ended, refused := l.batch.Outcome(api.StageObject)
		if !refused {
			for _, name := range l.files {
				delete(unused, name)
			}
		}
		if ended {
			delete(f.reserved, certKey)
		}
	}
	return slices.Sorted(maps.Keys(unused)), nil
}
