"""Text to tree. The tree says what was written; what it means is the checker's business."""
