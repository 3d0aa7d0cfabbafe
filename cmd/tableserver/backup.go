package main

import (
	"context"
	"fmt"

	"tableserver/internal/store"
	"tableserver/internal/store/sqlite"
	"tableserver/internal/table"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make. It holds the seeds of shoes in play, so keep it private."`
	dataFlag
}

func (c *backupCommand) Run(out *console) error {
	folder, err := c.folder()
	if err != nil {
		return err
	}
	if err := sqlite.Backup(folder, c.File); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out.Stdout, "Backed up %s to %s.\n", folder, c.File)
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"A file made by backup."`
	dataFlag
}

func (c *restoreCommand) Run(ctx context.Context, out *console) error {
	folder, err := c.folder()
	if err != nil {
		return err
	}
	var tables int
	keptAs, err := sqlite.Restore(folder, c.File, func(restored store.Store) (err error) {
		tables, err = table.RecoverFromBackup(ctx, restored)
		return err
	})
	if err != nil {
		return err
	}
	report := fmt.Sprintf("Restored %s to %s. Open bets were returned, and the shoes in play retired.\n", counted(tables, "table"), folder)
	if keptAs != "" {
		report += fmt.Sprintf("What was there before is now %s.\n", keptAs)
	}
	_, err = fmt.Fprint(out.Stdout, report)
	return err
}
