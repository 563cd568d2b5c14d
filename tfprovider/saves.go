package tfprovider

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/reconcile"
)

// saving says when an appliance is saved.
type saving string

const (
	saveBurst saving = "burst"
	saveEach  saving = "each"
	saveNever saving = "never"
)

func (s saving) check() error {
	if !slices.Contains([]saving{"", saveBurst, saveEach, saveNever}, s) {
		return reconcile.Invalid("save", "is %q, and must be burst, each or never", s)
	}
	return nil
}

// burstPause is how long there has to be no write for a burst to be over.
var burstPause = 5 * time.Second

// saves saves an appliance after its writes. The device's turn guards it.
type saves struct {
	// saver is nil if there is nothing to save.
	saver  Saver
	mode   saving
	inTurn func(context.Context, func() error) error
	// marker is a file that exists while a save is owed. Terraform no longer listens during the
	// last one, so this is how the next run learns that it failed.
	marker  string
	checked sync.Once

	owed  bool
	timer *time.Timer
	// failure is that of a save in a pause, until a resource has reported it.
	failure error
}

func newSaves(client reconcile.Target, mode saving, inTurn func(context.Context, func() error) error) *saves {
	s := &saves{mode: cmp.Or(mode, saveBurst), inTurn: inTurn}
	if mode != saveNever {
		s.saver, _ = client.(Saver)
	}
	cache, err := os.UserCacheDir()
	if device, ok := client.(devicelock.Device); ok && err == nil && s.saver != nil {
		s.marker = filepath.Join(cache, "trueup", "unsaved-"+digest(client.Driver().Name()+" "+device.Address(), 8))
	}
	return s
}

// owe comes before a write.
func (s *saves) owe() {
	if s.saver == nil || s.owed {
		return
	}
	if s.owed = true; s.marker != "" && os.MkdirAll(filepath.Dir(s.marker), 0o700) == nil {
		_ = os.WriteFile(s.marker, nil, 0o600) // only a warning depends on it
	}
}

func (s *saves) afterRun(ctx context.Context, warnings *diag.Diagnostics) error {
	if s.failure != nil {
		warnings.AddWarning("The configuration is not saved yet", s.failure.Error()+"\n\nThe provider tries again before it exits.")
		s.failure = nil
	}
	if s.mode == saveEach {
		return s.flush(context.WithoutCancel(ctx))
	}
	s.schedule()
	return nil
}

// schedule saves after the next pause.
func (s *saves) schedule() {
	if s.timer != nil {
		s.timer.Stop()
	}
	if !s.owed {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(burstPause, func() {
		ctx := context.Background()
		_ = s.inTurn(ctx, func() error { // without the turn, the save stays owed
			if s.timer == timer { // else a run has come between
				s.failure = s.flush(ctx)
			}
			return nil
		})
	})
	s.timer = timer
}

func (s *saves) flush(ctx context.Context) error {
	if s.timer != nil {
		s.timer.Stop()
	}
	if s.timer = nil; !s.owed {
		return nil
	}
	if err := s.saver.Save(ctx); err != nil {
		return fmt.Errorf("the changes are made, but would not survive a restart: %w", err)
	}
	if s.owed = false; s.marker != "" {
		_ = os.Remove(s.marker) // only a warning depends on it
	}
	return nil
}

func (s *saves) warnIfEarlierRunDidNotSave(diagnostics *diag.Diagnostics) {
	s.checked.Do(func() {
		if info, err := os.Stat(s.marker); err == nil {
			diagnostics.AddWarning("The configuration may not be saved", fmt.Sprintf(
				"An apply on this machine at %s ended without saving the device. The next apply that writes saves it. If you save it yourself, remove %s.",
				info.ModTime().Format(time.DateTime), s.marker))
		}
	})
}
