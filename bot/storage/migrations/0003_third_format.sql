-- Runs after the stored JSON has been upgraded. See `migrate` in bot/storage/formats.py.

-- A second log entry whose cards share the message, below those of `entry`.
ALTER TABLE messages ADD COLUMN sequel INTEGER NOT NULL DEFAULT 0;
