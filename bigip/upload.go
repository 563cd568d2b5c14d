package bigip

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	uploadDirectory = "/var/config/rest/downloads/"
	uploadChunk     = 512 << 10
	// uploadRecord starts the ledger's record of an upload that is still to be removed.
	uploadRecord = "upload:"
)

// uploadName is checked before a name from the ledger goes to unix-rm.
var uploadName = regexp.MustCompile(`^trueup-[0-9a-f]{32}$`)

type upload struct{ name, content string }

// newUpload derives the name from the destination, since all uploads share one directory.
func newUpload(collection, key, content string) upload {
	digest := sha256.Sum256([]byte(collection + key))
	return upload{fmt.Sprintf("trueup-%x", digest[:16]), content}
}

// fileImport is the writes that need some uploads, and those that follow them.
type fileImport struct {
	partition     string
	uploads       []upload
	writes, after []rest.Request
}

func importing[R any](d *device, compose func(R) fileImport) func(context.Context, []R) []error {
	return func(ctx context.Context, requests []R) []error {
		jobs := make([]fileImport, len(requests))
		for i, request := range requests {
			jobs[i] = compose(request)
		}
		return d.runImports(ctx, jobs...)
	}
}

// runImports returns the error of each job. Uploads may be private keys, so the
// ledger lists them first: if this run is cut short, the next one removes them.
// That takes two writes for each partition, however many jobs there are.
func (d *device) runImports(ctx context.Context, jobs ...fileImport) []error {
	errs, records := make([]error, len(jobs)), map[string][]string{}
	for _, job := range jobs {
		for _, u := range job.uploads {
			records[job.partition] = append(records[job.partition], uploadRecord+u.name)
		}
	}
	touched, unlisted := slices.Sorted(maps.Keys(records)), map[string]error{}
	for _, partition := range touched {
		d.unswept.Store(partition, true)
		unlisted[partition] = d.editLedger(ctx, partition, records[partition], nil)
	}
	removed := map[string]bool{}
	for i, job := range jobs {
		if errs[i] = unlisted[job.partition]; errs[i] == nil {
			errs[i] = d.runImport(ctx, job, removed)
		}
	}
	for _, partition := range touched {
		_ = d.sweep(ctx, partition, removed) // a failed sweep is tried again when the run ends
	}
	return errs
}

// runImport leaves no upload on the device for longer than it is needed.
func (d *device) runImport(ctx context.Context, job fileImport, removed map[string]bool) (err error) {
	for _, u := range job.uploads {
		if err == nil {
			err = d.send(ctx, u)
		}
	}
	if err == nil {
		err = d.together(ctx, job.writes...)
	}
	if err == nil {
		err = d.together(ctx, job.after...)
	}
	for _, u := range job.uploads {
		removal := d.removeUpload(ctx, u.name)
		if removed[u.name] = removal == nil; err == nil && removal != nil {
			err = fmt.Errorf("removing uploaded files: %w", removal)
		}
	}
	return err
}

func (d *device) send(ctx context.Context, u upload) error {
	offset := 0
	for chunk := range slices.Chunk([]byte(u.content), uploadChunk) {
		err := d.do(ctx, rest.Request{
			Method: http.MethodPost, Path: "/mgmt/shared/file-transfer/uploads/" + u.name, Raw: chunk, Safety: rest.Idempotent,
			Header: http.Header{"Content-Range": {fmt.Sprintf("%d-%d/%d", offset, offset+len(chunk)-1, len(u.content))}},
		})
		if err != nil {
			return err
		}
		offset += len(chunk)
	}
	return nil
}

func (d *device) unsweptPartitions() (partitions []string) {
	for key := range d.unswept.Range {
		partitions = append(partitions, key.(string))
	}
	slices.Sort(partitions)
	return partitions
}

func (d *device) sweepUploads(ctx context.Context) error {
	var errs []error
	for _, partition := range d.unsweptPartitions() {
		errs = append(errs, d.sweep(ctx, partition, nil))
	}
	return errors.Join(errs...)
}

// sweep removes the uploads that a partition's ledger lists, unless they are
// removed already, and then their records.
func (d *device) sweep(ctx context.Context, partition string, removed map[string]bool) error {
	records, _, err := d.reader(nil).ledger(ctx, partition)
	records = slices.DeleteFunc(records, func(record string) bool { return !isUploadRecord(record) })
	for _, record := range records {
		if name := strings.TrimPrefix(record, uploadRecord); err == nil && !removed[name] {
			err = d.removeUpload(ctx, name)
		}
	}
	if err == nil && len(records) > 0 {
		err = d.editLedger(ctx, partition, nil, records)
	}
	if err != nil {
		return fmt.Errorf("removing uploaded files: %w", err)
	}
	d.unswept.Delete(partition)
	return nil
}

func isUploadRecord(record string) bool {
	name, ok := strings.CutPrefix(record, uploadRecord)
	return ok && uploadName.MatchString(name)
}

func (d *device) removeUpload(ctx context.Context, name string) error {
	var reply struct{ CommandResult string }
	request := post("util/unix-rm", props{"command": "run", "utilCmdArgs": uploadDirectory + name})
	request.Safety, request.Into = rest.Idempotent, &reply
	if err := d.do(ctx, request); err != nil {
		return err
	}
	// The command reports a failure as text in a successful reply.
	if reply.CommandResult != "" && !strings.Contains(reply.CommandResult, "No such file") {
		return &reconcile.DeviceError{Operation: "POST " + request.Path, Message: reply.CommandResult}
	}
	return nil
}
