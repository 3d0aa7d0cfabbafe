package sqlite

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"
	"go.uber.org/zap"
)

// Each migration ends by setting user_version to its own number, which is the format's version.
//
//go:embed migrations/*.sql
var embedded embed.FS

var migrations, _ = fs.Sub(embedded, "migrations")

const (
	applicationID = 1413632561
	// Above this size a start checks all but the history, which would take seconds.
	fullCheckBytes = 64 << 20
)

// prepare leaves a sound database of the current version at the path.
func prepare(path string, log *zap.Logger) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return create(path)
	}
	// SQLite would quietly open a file that it cannot write as read-only.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	version, err := inspect(path, false)
	if err != nil || version == latestVersion() {
		return err
	}
	backup := fmt.Sprintf("%s.v%d-%s.backup", path, version, timestamp())
	if err := copyDatabase(path, backup); err != nil {
		return fmt.Errorf("backing up before the upgrade: %w", err)
	}
	log.Info("upgrading the data folder", zap.Int("from", version), zap.Int("to", latestVersion()), zap.String("backup", backup))
	return migrate(path)
}

// create builds the database under another name, so that an empty or half-made one can only mean damage.
func create(path string) error {
	moves, _ := journalOf(path).Files()
	if info, err := os.Stat(path + "-wal"); len(moves) > 0 || (err == nil && info.Size() > 0) {
		return fmt.Errorf("%w: the file is missing, but its log is there", errDamaged)
	}
	draft := path + ".new"
	removeDatabase(draft)
	if err := createPrivate(draft); err != nil {
		return err
	}
	if err := migrate(draft); err != nil {
		return err
	}
	return publish(draft, path)
}

func migrate(path string) error {
	db := connect(path, 1, "_pragma=synchronous(full)")
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations)
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return errors.Join(err, db.Close())
}

func latestVersion() int {
	files, _ := fs.ReadDir(migrations, ".")
	return len(files)
}

// inspect reads a database's version and checks it for damage, without writing to it.
func inspect(path string, thorough bool) (version int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	if info.Size() == 0 {
		return 0, fmt.Errorf("%w: the file is empty", errDamaged)
	}
	db := connect(path, 1, "mode=ro")
	defer func() { err = errors.Join(err, db.Close()) }()

	var application int
	if err := db.QueryRow(`SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&application, &version); err != nil {
		return 0, err
	}
	if application != applicationID {
		return 0, fmt.Errorf("%w, or is another program's database", errDamaged)
	}
	if version > latestVersion() {
		return 0, fmt.Errorf("%w (format %d; this one reads up to %d)", errNewer, version, latestVersion())
	}

	checks := []string{`PRAGMA quick_check(1)`}
	if !thorough && info.Size() > fullCheckBytes {
		checks = []string{`PRAGMA quick_check(tables)`, `PRAGMA quick_check(journal)`}
	}
	for _, check := range checks {
		var verdict string
		if err := db.QueryRow(check).Scan(&verdict); err != nil {
			return 0, asDamage(err)
		}
		if verdict != "ok" {
			return 0, fmt.Errorf("%w: SQLite reports %.120q", errDamaged, verdict)
		}
	}
	return version, nil
}

func timestamp() string { return time.Now().UTC().Format("20060102-150405.000") }
